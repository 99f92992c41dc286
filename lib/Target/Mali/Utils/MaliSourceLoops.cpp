//===-- MaliSourceLoops.cpp - Loops as the source wrote them --------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliSourceLoops.h"
#include "MaliIntrinsics.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::Mali;

unsigned Mali::getLaneUse(const Instruction &I) {
  Intr ID = getCalledIntrinsic(&I);
  // Without a branch, a pin is a barrier for the subgroup.
  if (isSubgroupOperation(I) || (ID == Intr::Pin && I.use_empty()))
    return LaneUse::Subgroup;
  if (isa<FenceInst>(I))
    return LaneUse::Polls;
  unsigned Use = 0;
  if ((I.isAtomic() || I.isVolatile()) && !I.use_empty())
    Use |= LaneUse::Polls;
  const auto *Store = dyn_cast<StoreInst>(&I);
  if (ID == Intr::ImageStore || isa<AtomicRMWInst, AtomicCmpXchgInst>(I) ||
      (Store && Store->getPointerAddressSpace() != AS::Private))
    Use |= LaneUse::Writes;
  return Use;
}

SmallVector<Instruction *>
Mali::findTripBound(ArrayRef<BasicBlock *> Body,
                    function_ref<unsigned(const Instruction &)> UseOf) {
  SmallVector<Instruction *> Bound;
  bool Polls = false;
  for (BasicBlock *Block : Body)
    for (Instruction &I : *Block)
      if (unsigned Use = UseOf(I)) {
        Polls |= (Use & LaneUse::Polls) != 0;
        Bound.push_back(&I);
      }
  unsigned Wanted = LaneUse::Subgroup | (Polls ? LaneUse::Writes : 0u);
  erase_if(Bound, [&](Instruction *I) { return !(UseOf(*I) & Wanted); });
  return Bound;
}

void Mali::addPathsTo(BasicBlock *From, SmallPtrSetImpl<BasicBlock *> &Blocks,
                      function_ref<bool(BasicBlock *, BasicBlock *)> Follows) {
  SmallVector<BasicBlock *> Work = {From};
  while (!Work.empty()) {
    BasicBlock *Block = Work.pop_back_val();
    if (!Blocks.insert(Block).second)
      continue;
    for (BasicBlock *Before : predecessors(Block))
      if (!Follows || Follows(Before, Block))
        Work.push_back(Before);
  }
}

void Mali::pinToLoop(Instruction &I, BasicBlock &Header) {
  BasicBlock *Block = I.getParent();
  BasicBlock *Rest = Block->splitBasicBlock(I.getNextNode(), "pinned");
  Block->getTerminator()->eraseFromParent();
  IRBuilder<> B(Block);
  B.SetCurrentDebugLocation(I.getDebugLoc());
  B.CreateCondBr(createIntrinsic(B, Intr::Pin), Rest, &Header);
  // With poison, LLVM could conclude that the edge is dead.
  for (PHINode &Phi : Header.phis())
    Phi.addIncoming(&Phi, Block);
}

bool Mali::extendLoops(Function &F, ArrayRef<SourceLoop> Loops) {
  if (all_of(Loops, [](const SourceLoop &L) { return L.Bound.empty(); }))
    return false;
  DominatorTree Dominators(F);
  SmallVector<std::pair<Instruction *, BasicBlock *>> Pins;
  for (const auto &[Header, Bound] : Loops) {
    SmallPtrSet<BasicBlock *, 16> Inside = {Header};
    bool Repeats = false;
    for (BasicBlock *Latch : predecessors(Header))
      if (Dominators.dominates(Header, Latch)) {
        addPathsTo(Latch, Inside);
        Repeats = true;
      }
    if (!Repeats)
      continue;

    SmallMapVector<BasicBlock *, Instruction *, 4> LastOfBlock;
    for (Instruction *I : Bound)
      if (Instruction *&Last = LastOfBlock[I->getParent()];
          !Last || Last->comesBefore(I))
        Last = I;
    for (auto [Block, Last] : reverse(LastOfBlock))
      if (!Inside.contains(Block) && Dominators.dominates(Header, Block)) {
        addPathsTo(Block, Inside);
        Pins.emplace_back(Last, Header);
      }
  }
  for (auto [Last, Header] : Pins)
    pinToLoop(*Last, *Header);
  return !Pins.empty();
}
