//===-- Report.h - What compiled code costs ---------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reports are read off objects, so they describe the code that would ship.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_COMPILER_REPORT_H
#define MALI_COMPILER_REPORT_H

#include "MCTargetDesc/MaliStatistics.h"
#include "TargetInfo/MaliCores.h"
#include "Utils/MaliMetadata.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mali {

/// Raised only when a key of the JSON report changes its meaning or goes.
inline constexpr int ReportVersion = 1;

struct ProgramReport {
  llvm::Mali::ProgramInfo Info;
  llvm::Mali::Statistics Stats;

  /// The facts that decide how the hardware may run the program, by name.
  std::vector<std::pair<llvm::StringRef, bool>> properties() const;
};

struct Report {
  const llvm::Mali::CoreInfo *Core = nullptr;
  std::vector<ProgramReport> Programs;

  static llvm::Expected<Report> fromObject(llvm::MemoryBufferRef Object);
  /// For one program without a note, such as another compiler's.
  static llvm::Expected<Report> fromMachineCode(llvm::StringRef Code,
                                                llvm::StringRef Core);

  void print(llvm::raw_ostream &OS, llvm::StringRef Name) const;
  /// Adds "core" and "variants" to the object that \p JSON has open.
  void write(llvm::json::OStream &JSON) const;
};

/// Prints how two of malic's JSON reports differ. \returns the number of
/// regressions: programs that are gone, or worse by more than \p Tolerance
/// percent in cycles, instructions, tuples, threads, spills or fills.
llvm::Expected<unsigned> compareReports(llvm::MemoryBufferRef Old,
                                        llvm::MemoryBufferRef New,
                                        double Tolerance,
                                        llvm::raw_ostream &OS);

} // namespace mali

#endif // MALI_COMPILER_REPORT_H
