//===-- FloatAlgebra.h - Matching float operations --------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In canonical form there is no subtraction and no flexible multiply-add, a
// division has the numerator 1, a constant is the right operand, and negations
// lie outside products.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SPIRV_FLOATALGEBRA_H
#define MALI_LIB_SPIRV_FLOATALGEBRA_H

#include "ShaderBuilder.h"
#include "llvm/IR/PatternMatch.h"

namespace mali::spirv {

/// Whether \p V is an operation that may be rearranged. The range of an
/// explicit half leaves no room for that.
inline bool isFlexible(const llvm::Value *V) {
  auto *Operation = llvm::dyn_cast<llvm::FPMathOperator>(V);
  return Operation && isFlexible(Operation->getFastMathFlags()) &&
         !V->getType()->isHalfTy();
}

/// Whether folding constants gave a number that is safe to compute with.
inline bool isOrdinary(llvm::Value *C) {
  auto *Number = llvm::dyn_cast<llvm::ConstantFP>(C);
  return Number && (Number->getValue().isNormal() || Number->isZero());
}

/// A value or its negative.
struct Signed {
  llvm::Value *Magnitude;
  bool Negative = false;

  explicit Signed(llvm::Value *V) : Magnitude(V) {
    if (auto *Negation = llvm::dyn_cast<llvm::UnaryOperator>(V)) {
      Magnitude = Negation->getOperand(0);
      Negative = true;
    }
  }

  llvm::Value *apply(ShaderBuilder &B, llvm::Value *V) const {
    return Negative ? B.CreateFNeg(V) : V;
  }
};

/// A sum or a product, perhaps negated.
struct Operation : Signed {
  llvm::BinaryOperator *Node = nullptr;
  /// Whether rewriting the user makes the operation dead.
  bool SingleUse = false;

  Operation(llvm::Value *V, unsigned Opcode) : Signed(V) {
    auto *Binary = llvm::dyn_cast<llvm::BinaryOperator>(Magnitude);
    if (Binary && Binary->getOpcode() == Opcode) {
      Node = Binary;
      SingleUse = V->hasOneUse() && Binary->hasOneUse();
    }
  }

  /// Matches only an operation that may be rearranged.
  static Operation flexible(llvm::Value *V, unsigned Opcode) {
    return Operation(V, isFlexible(Signed(V).Magnitude) ? Opcode : 0);
  }

  explicit operator bool() const { return Node; }
  llvm::Value *left() const { return Node->getOperand(0); }
  llvm::Value *right() const { return Node->getOperand(1); }
  /// The right operand, if this matched and that is a constant.
  llvm::ConstantFP *constant() const {
    return Node ? llvm::dyn_cast<llvm::ConstantFP>(right()) : nullptr;
  }
};

/// The rules that always gain. \returns what replaces \p I, or null.
llvm::Value *rewriteCanonical(llvm::Instruction &I, ShaderBuilder &B);

} // namespace mali::spirv

#endif // MALI_LIB_SPIRV_FLOATALGEBRA_H
