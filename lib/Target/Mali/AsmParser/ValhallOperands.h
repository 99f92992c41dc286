//===-- ValhallOperands.h - Operands as they are written --------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_ASMPARSER_VALHALLOPERANDS_H
#define LLVM_LIB_TARGET_MALI_ASMPARSER_VALHALLOPERANDS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCRegister.h"
#include "llvm/Support/SMLoc.h"

namespace llvm {

class MCAsmParser;
class MCExpr;

namespace Mali::Valhall {

/// An operand, before it is known which instruction it belongs to.
struct WrittenOperand {
  enum {
    Register, ///< r5, ^r5, u3, [r4:r5], lane_id.w0
    Literal,  ///< 0x3F800000
    Staging,  ///< @r4:r5, or @ alone with no register
    Named,    ///< offset:8
    Constant, ///< #8
    Label,
  } Kind = Register;
  SMLoc Loc;
  /// The first word, and how many are written.
  MCRegister Reg;
  unsigned Words = 1;
  bool LastUse = false;
  int64_t Value = 0;
  /// Set in place of Value if that is not known yet.
  const MCExpr *Expr = nullptr;
  StringRef Name;
  /// What follows a register or a literal, without the dots.
  SmallVector<StringRef, 3> Suffixes;
};

/// Parses operands up to the end of the statement. With \p EndsInLabel the
/// second may be an expression. \returns true after reporting an error.
bool parseOperands(MCAsmParser &Parser, bool EndsInLabel,
                   SmallVectorImpl<WrittenOperand> &Operands);

inline SMLoc getLoc(StringRef Source) {
  return SMLoc::getFromPointer(Source.data());
}

} // namespace Mali::Valhall
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_ASMPARSER_VALHALLOPERANDS_H
