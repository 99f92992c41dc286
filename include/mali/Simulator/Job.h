//===-- Job.h - Launches described in JSON ----------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// docs/mali-sim.md describes the three kinds of job and their results.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_SIMULATOR_JOB_H
#define MALI_SIMULATOR_JOB_H

#include "mali/Simulator/Launch.h"
#include "llvm/Support/JSON.h"

namespace mali::sim {

inline constexpr size_t MaxJobBytes = size_t(1) << 30;

struct JobResult {
  llvm::json::Object Output;
  /// The errors of dispatches that failed without ending the job.
  std::vector<std::string> Failures;
};

/// Runs the entry point \p Entry of \p Code, or with no \p Code the machine
/// code in the job.
llvm::Expected<JobResult> runJob(llvm::StringRef Text, Shader *Code,
                                 llvm::StringRef Entry, Session &Run);

/// The fewest digits that identify \p Value among floats of \p Bits bits.
std::string formatFloat(double Value, unsigned Bits = 32);

} // namespace mali::sim

#endif // MALI_SIMULATOR_JOB_H
