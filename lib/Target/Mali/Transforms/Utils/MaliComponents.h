//===-- MaliComponents.h - The components of shader values ------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Messages cost by the component and by the bit, so their lowering asks how a
// vector is used before it fetches one.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_TRANSFORMS_UTILS_MALICOMPONENTS_H
#define LLVM_LIB_TARGET_MALI_TRANSFORMS_UTILS_MALICOMPONENTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class IRBuilderBase;
class Instruction;
class Type;
class Value;

namespace Mali {

/// The length of a vector type; a scalar has one component.
unsigned countComponents(const Type *Ty);

/// The registers that the result of \p I fills.
unsigned countWords(const Instruction &I);

/// A vector of \p Count, or \p Scalar itself for one.
Type *getComponentsType(Type *Scalar, unsigned Count);

Value *getComponent(IRBuilderBase &B, Value *V, unsigned Index);
SmallVector<Value *, 4> getComponents(IRBuilderBase &B, Value *V);

/// A value of getComponentsType(Scalar, Components.size()), which is poison
/// where a component is null.
Value *joinComponents(IRBuilderBase &B, Type *Scalar,
                      ArrayRef<Value *> Components);

/// Converts between widths of floats or of integers, or else keeps the bits.
Value *convertComponent(IRBuilderBase &B, Value *V, Type *To,
                        bool IsSigned = false);

/// A bit for each component of \p V, which has at most four, that is read.
unsigned findUsedComponents(const Value *V);

/// Whether the floats in \p V are used for nothing but narrowing to half.
bool isOnlyNarrowed(const Value *V);

/// Gives the users of such a value \p Narrow in place of what they narrow.
void replaceNarrowingUses(IRBuilderBase &B, Value *V, Value *Narrow);

/// The half that the float \p V equals exactly, or null.
Value *findExactHalf(Value *V);

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_TRANSFORMS_UTILS_MALICOMPONENTS_H
