//===-- MaliHalfPairs.h - Pairs of 16-bit operations ------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_TRANSFORMS_OPTIMIZE_MALIHALFPAIRS_H
#define LLVM_LIB_TARGET_MALI_TRANSFORMS_OPTIMIZE_MALIHALFPAIRS_H

#include "Mali.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Instructions.h"
#include <array>

namespace llvm::Mali {

/// Two scalars that are to share a register.
using ValuePair = std::array<Value *, 2>;

/// Two equal operations of one block that one instruction could do.
struct HalfPair {
  std::array<Instruction *, 2> Members;
  /// A select that takes in its comparison starts with the compared values.
  SmallVector<ValuePair, 3> Operands;
};

/// Finds such pairs, from the vectors that scalars end up in and from what is
/// left over, and follows each up through its operands.
///
/// An instruction's level is the greatest number of 16-bit operations on a path
/// of dependences that ends with it, within its block. Partners have the same
/// level. So neither depends on the other, and no pairs form a cycle.
class HalfPairs {
public:
  HalfPairs(Function &F, HalfOperations Native);

  ArrayRef<HalfPair> pairs() const { return Pairs; }
  /// The scalars that lie side by side in some vector, and its block.
  ArrayRef<std::pair<ValuePair, BasicBlock *>> packs() const { return Packs; }
  /// The position in pairs() of the one that \p V is in.
  std::optional<unsigned> find(const Value *V) const;
  unsigned getLevel(const Value *V) const { return Levels.lookup(V); }

  static bool isCandidate(const Instruction &I, HalfOperations Native);
  /// Whether \p I keeps its place among others of its kind.
  static bool isOrdered(const Instruction &I);

private:
  void measureLevels(BasicBlock &Block);
  bool canPair(ValuePair Values) const;
  int getAffinity(ValuePair Values) const;
  SmallVector<ValuePair, 3> getOperands(ValuePair Values) const;
  void grow(ValuePair Seed);
  void growFromVector(InsertElementInst &Insertion);
  void growFromLeftovers(BasicBlock &Block);

  HalfOperations Native;
  DenseMap<const Value *, unsigned> Levels, Positions;
  SmallVector<HalfPair, 0> Pairs;
  SmallVector<std::pair<ValuePair, BasicBlock *>, 0> Packs;
};

/// Whether the two are elements of one register of a vector.
bool shareRegister(ValuePair Values);

} // namespace llvm::Mali

#endif // LLVM_LIB_TARGET_MALI_TRANSFORMS_OPTIMIZE_MALIHALFPAIRS_H
