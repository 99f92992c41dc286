//===-- MaliCostReporter.h - Says what emitted code costs -------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gives the figures of malic's report as optimisation remarks. In verbose
// assembly of a function with debug information, it also shows the source lines
// among the instructions and ends with the cost of each line.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_MALICOSTREPORTER_H
#define LLVM_LIB_TARGET_MALI_MALICOSTREPORTER_H

#include "MCTargetDesc/MaliStatistics.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include <map>

namespace llvm {
class AsmPrinter;
class DIFile;
class DILocation;
class MachineBasicBlock;
class MachineInstr;

namespace Mali {

/// Follows the emission of one function.
class CostReporter {
public:
  /// Most compilations want neither remarks nor source lines.
  static bool isWanted(const AsmPrinter &Printer);
  explicit CostReporter(AsmPrinter &Printer);

  /// Call this before emitting \p Inst, which is what \p MI was lowered to.
  void add(const MachineInstr &MI, const MCInst &Inst);
  void finish(const ProgramInfo &Info);

private:
  struct SourceFile {
    std::unique_ptr<MemoryBuffer> Buffer;
    SmallVector<StringRef, 0> Lines;
  };
  /// A file's name and a line. Code of no line has an empty name.
  using SourceLine = std::pair<StringRef, unsigned>;

  SourceLine findLine(const DILocation *Location);
  std::string describe(SourceLine Line) const;
  void printLineCosts(const Statistics &Stats) const;
  void emitRemarks(const Statistics &Stats) const;

  AsmPrinter &Printer;
  StatisticsCollector Collector;
  bool ShowsLines;
  /// The first block whose label the collector has not been given.
  const MachineBasicBlock *NextBlock;
  StringMap<SourceFile> Files;
  std::map<SourceLine, Cost> LineCosts;
  SourceLine LastShown;
};

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_MALICOSTREPORTER_H
