//===-- ValhallAsmParser.h - Parses Valhall instructions --------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_ASMPARSER_VALHALLASMPARSER_H
#define LLVM_LIB_TARGET_MALI_ASMPARSER_VALHALLASMPARSER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace llvm {

class MCAsmParser;
class MCInst;
class MCSubtargetInfo;

namespace Mali::Valhall {

struct InstrSyntax;

/// Modifiers are part of the name and may come in any order, which LLVM's
/// generated matcher cannot express. This one works from the same fields.
class InstrParser {
public:
  InstrParser();

  /// Parses the statement that starts with \p Name, a piece of the source.
  /// \returns true after reporting an error.
  bool parse(MCAsmParser &Parser, const MCSubtargetInfo &STI, StringRef Name,
             MCInst &Inst) const;

private:
  /// By what their mnemonics have before the first dot.
  StringMap<SmallVector<const InstrSyntax *, 4>> Families;
};

} // namespace Mali::Valhall
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_ASMPARSER_VALHALLASMPARSER_H
