//===-- Passes.h - Passes over a translated shader --------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SPIRV_PASSES_H
#define MALI_LIB_SPIRV_PASSES_H

#include "ShaderBuilder.h"
#include "llvm/ADT/DenseMap.h"

namespace mali::spirv {

/// Takes the flags that allow a choice of result from everything that
/// \p Stores depend on, so that the same source gives the same bits in every
/// shader.
void makeInvariant(llvm::Function &F,
                   llvm::ArrayRef<llvm::Instruction *> Stores);

/// Removes every instruction that no side effect depends on, cycles included.
void removeDeadCode(llvm::Function &F);

/// A set of rules, each of which builds a better form of one instruction.
class RuleSet {
public:
  virtual ~RuleSet() = default;
  /// \returns what replaces \p I, or null. \p B inserts before \p I, with its
  /// flags and its precision.
  virtual llvm::Value *rewrite(llvm::Instruction &I, ShaderBuilder &B) = 0;
};

/// Visits each instruction after its operands: applies \p Rules, also to what
/// they build, and shares equal instructions.
void applyRules(llvm::Function &F, RuleSet &Rules);

/// Shares equal instructions and applies the rules that always gain.
void canonicalize(llvm::Function &F);

/// Keeps the order of the sums that could otherwise make an infinity or a NaN.
/// It needs a canonical function.
void protectFragileSums(llvm::Function &F);

/// Applies the rules that gain only if an operand has no other use. They need
/// a canonical function, in which the counts of uses are final.
void foldConstants(llvm::Function &F);

/// Forms multiply-adds.
void contract(llvm::Function &F);

/// Moves relaxed operations to half where that saves instructions, and removes
/// the marks.
void narrowRelaxed(llvm::Function &F);

} // namespace mali::spirv

#endif // MALI_LIB_SPIRV_PASSES_H
