//===-- MaliDeadCode.cpp - Removing what has no effect --------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each program of a split vertex shader loses some outputs, and with them often
// whole branches and loops. Code is presumed dead until an effect depends on it
// through data or control. Shaders must terminate, so a loop is no effect.
//
//===----------------------------------------------------------------------===//

#include "MaliShader.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace {

class Liveness {
public:
  Liveness(Function &F, Mali::InstructionTest IsRoot);

  bool isLive(const Instruction &I) const { return Live.contains(&I); }

  const SmallPtrSet<const Instruction *, 32> &members() const { return Live; }

  /// Where all paths from \p BB meet, or null.
  BasicBlock *findJoin(BasicBlock *BB) const {
    const DomTreeNode *Node = PostDominators.getNode(BB);
    return Node && Node->getIDom() ? Node->getIDom()->getBlock() : nullptr;
  }

private:
  void mark(Instruction *I) {
    if (Live.insert(I).second)
      Worklist.push_back(I);
  }

  PostDominatorTree PostDominators;
  SmallPtrSet<const Instruction *, 32> Live;
  SmallVector<Instruction *, 32> Worklist;
};

} // namespace

Liveness::Liveness(Function &F, Mali::InstructionTest IsRoot)
    : PostDominators(F) {
  // The branches that decide whether a block runs.
  DenseMap<BasicBlock *, SmallVector<Instruction *, 2>> Deciders;
  for (BasicBlock &BB : F) {
    BasicBlock *Join = findJoin(&BB);
    if (!Join)
      mark(BB.getTerminator());
    for (BasicBlock *Successor : successors(&BB))
      for (BasicBlock *On = Successor; On && On != Join; On = findJoin(On))
        Deciders[On].push_back(BB.getTerminator());
    for (Instruction &I : BB)
      if (IsRoot(I))
        mark(&I);
  }

  std::optional<CycleInfo> Cycles;
  SmallPtrSet<const Cycle *, 4> Whole;
  while (!Worklist.empty()) {
    Instruction *I = Worklist.pop_back_val();
    // Each branch of a loop may decide which lanes share a trip.
    if (Mali::isSubgroupOperation(*I) ||
        Mali::getCalledIntrinsic(I) == Mali::Intr::Pin) {
      if (!Cycles)
        Cycles.emplace().compute(F);
      if (Cycle *Around = Cycles->getTopLevelParentCycle(I->getParent());
          Around && Whole.insert(Around).second)
        for (BasicBlock *BB : Around->blocks())
          mark(BB->getTerminator());
    }
    for (Value *Operand : I->operands())
      if (auto *Source = dyn_cast<Instruction>(Operand))
        mark(Source);
    if (auto *Phi = dyn_cast<PHINode>(I))
      for (BasicBlock *From : Phi->blocks())
        mark(From->getTerminator());
    if (auto Found = Deciders.find(I->getParent()); Found != Deciders.end()) {
      for (Instruction *Branch : Found->second)
        mark(Branch);
      Deciders.erase(Found);
    }
  }
}

SmallPtrSet<const Instruction *, 32>
Mali::findLiveCode(Function &F, InstructionTest IsRoot) {
  return Liveness(F, IsRoot).members();
}

void Mali::removeDeadCode(Function &F, InstructionTest IsRoot) {
  removeUnreachableBlocks(F);
  Liveness Needed(F, IsRoot);
  SmallVector<Instruction *, 32> Dead;
  SmallVector<std::pair<BasicBlock *, BasicBlock *>, 4> Shortcuts;
  for (Instruction &I : instructions(F)) {
    if (Needed.isLive(I) || (I.isTerminator() && I.getNumSuccessors() == 1))
      continue;
    Dead.push_back(&I);
    if (I.isTerminator())
      Shortcuts.emplace_back(I.getParent(), Needed.findJoin(I.getParent()));
  }
  for (Instruction *I : Dead)
    I->dropAllReferences();
  for (Instruction *I : Dead)
    I->eraseFromParent();
  if (Shortcuts.empty())
    return;

  // No live phi is on the way, or the branch would be live too.
  for (auto [From, Join] : Shortcuts)
    BranchInst::Create(Join, From);
  removeUnreachableBlocks(F);
  for (BasicBlock &BB : make_early_inc_range(F))
    MergeBlockIntoPredecessor(&BB);
}
