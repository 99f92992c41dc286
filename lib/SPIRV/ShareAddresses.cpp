//===-- ShareAddresses.cpp - Accesses a constant apart --------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In a[i + 1], the 1 cannot simply leave the 32-bit offset for the 64-bit
// address, since i alone may be negative. But an access that has been made was
// within its object, and so is this one. If their offsets differ by a small
// constant modulo 2^32, their addresses differ by just that constant. The later
// access then needs no address of its own, and the two may merge.
//
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include <map>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// An object's address, plus an offset modulo 2^32.
struct LinearAddress {
  using Term = std::pair<Value *, uint32_t>;

  /// The object, and then values with their factors.
  SmallVector<Term, 4> Terms;
  uint32_t Constant = 0;

  void add(Value *V, uint32_t Factor, unsigned Depth);
  static std::optional<LinearAddress> of(Value *Pointer, const DataLayout &DL);
};

struct Anchor {
  Instruction *Access;
  uint32_t Constant;
};

} // namespace

void LinearAddress::add(Value *V, uint32_t Factor, unsigned Depth) {
  Value *X, *Y;
  uint64_t N;
  if (match(V, m_ConstantInt(N))) {
    Constant += N * Factor;
  } else if (Depth && match(V, m_AddLike(m_Value(X), m_Value(Y)))) {
    add(X, Factor, Depth - 1);
    add(Y, Factor, Depth - 1);
  } else if (Depth && match(V, m_Sub(m_Value(X), m_Value(Y)))) {
    add(X, Factor, Depth - 1);
    add(Y, -Factor, Depth - 1);
  } else if (Depth && match(V, m_Mul(m_Value(X), m_ConstantInt(N)))) {
    add(X, Factor * N, Depth - 1);
  } else if (Depth && match(V, m_Shl(m_Value(X), m_ConstantInt(N))) && N < 32) {
    add(X, Factor << N, Depth - 1);
  } else if (auto *Known = find_if(Terms, [&](Term T) { return T.first == V; });
             Known != Terms.end()) {
    Known->second += Factor;
  } else {
    Terms.emplace_back(V, Factor);
  }
}

/// Matches the addresses that the translator builds for bound resources.
std::optional<LinearAddress> LinearAddress::of(Value *Pointer,
                                               const DataLayout &DL) {
  constexpr unsigned MaxDepth = 8;
  APInt Fixed(DL.getIndexTypeSizeInBits(Pointer->getType()), 0);
  Value *Object, *Offset;
  if (!match(Pointer->stripAndAccumulateConstantOffsets(DL, Fixed, true),
             m_PtrAdd(m_Value(Object), m_ZExt(m_Value(Offset)))) ||
      !Offset->getType()->isIntegerTy(32))
    return std::nullopt;
  LinearAddress Address;
  Address.Constant = Fixed.getZExtValue();
  Address.add(Offset, 1, MaxDepth);
  sort(Address.Terms);
  Address.Terms.insert(Address.Terms.begin(), {Object, 0});
  return Address;
}

void mali::spirv::shareAddresses(Function &F) {
  // Older anchors rarely dominate, and trying them all would be quadratic.
  constexpr unsigned MaxAnchors = 8;
  std::optional<DominatorTree> Dominators;
  std::map<SmallVector<LinearAddress::Term, 4>, SmallVector<Anchor, 2>> Anchors;
  SmallVector<WeakTrackingVH> Replaced;
  IRBuilder<> B(F.getContext());
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      std::optional<LinearAddress> Address =
          Pointer ? LinearAddress::of(Pointer, F.getDataLayout())
                  : std::nullopt;
      if (!Address)
        continue;
      if (!Dominators)
        Dominators.emplace(F);

      SmallVector<Anchor, 2> &Earlier = Anchors[Address->Terms];
      ArrayRef<Anchor> Recent = ArrayRef(Earlier).take_back(MaxAnchors);
      // Valhall's accesses have a signed 16-bit offset.
      const Anchor *Near = find_if(Recent, [&](const Anchor &A) {
        return isInt<16>(int32_t(Address->Constant - A.Constant)) &&
               Dominators->dominates(A.Access->getParent(), Block);
      });
      if (Near == Recent.end()) {
        Earlier.push_back({&I, Address->Constant});
        continue;
      }
      int64_t Distance = int32_t(Address->Constant - Near->Constant);
      Value *Shared = getLoadStorePointerOperand(Near->Access);
      B.SetInsertPoint(&I);
      if (Distance)
        Shared = B.CreateInBoundsPtrAdd(Shared, B.getInt64(Distance));
      I.setOperand(isa<StoreInst>(I) ? StoreInst::getPointerOperandIndex()
                                     : LoadInst::getPointerOperandIndex(),
                   Shared);
      Replaced.push_back(Pointer);
    }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}
