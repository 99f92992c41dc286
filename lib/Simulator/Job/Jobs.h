//===-- Jobs.h - The kinds of job -------------------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SIMULATOR_JOB_JOBS_H
#define MALI_LIB_SIMULATOR_JOB_JOBS_H

#include "JsonReader.h"
#include "mali/Simulator/Job.h"

namespace mali::sim {

struct JobContext {
  JsonDocument &Document;
  /// Null when the job's own code is to run.
  Shader *Code;
  llvm::StringRef Entry;
  Session &Run;
};

llvm::Expected<JobResult> runKernelJob(JobContext &Job);
llvm::Expected<JobResult> runDispatchRecord(JobContext &Job);
llvm::Expected<JobResult> runDrawRecord(JobContext &Job);

// The parts that the kinds share.

/// One to three numbers; those that are left out are 1.
Size3 readSize(const JsonField &Field);
Sampler readSampler(const JsonField &Field);
/// Reads `kind` and `format`, and the extents from \p Size.
Image readImageShape(const JsonField &Field, const JsonField &Size);
/// Adds a record's `memory` to \p Inputs. \returns where each entry went.
std::vector<BindingPoint> readMemory(const JsonField &Record, Bindings &Inputs);
/// The record's code and buffer table, without any program.
Shader readCapturedCode(const JsonField &Record);
/// What a record says of all its programs, and \p Program of one.
ProgramInfo readCapturedProgram(const JsonField &Record,
                                const JsonField &Program);
/// A descriptor's `handle` on Valhall, or its `index` on Bifrost.
uint32_t readHandle(const JsonField &Descriptor);

} // namespace mali::sim

#endif // MALI_LIB_SIMULATOR_JOB_JOBS_H
