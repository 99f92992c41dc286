//===-- MaliResolvePins.cpp - Remove llvm.mali.pin ------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pin whose block would stay in its loop anyway goes, with its edge. The
// others become branches on a constant, so that mali-block-order still sees
// their edges. No pass that folds such a branch may follow.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "Utils/MaliIntrinsics.h"
#include "Utils/MaliSourceLoops.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

using namespace llvm;
using namespace llvm::Mali;

/// Where \p Block never goes, if it ends in a pin.
static BasicBlock *getPinTarget(BasicBlock *Block) {
  auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
  if (!Branch || !Branch->isConditional() ||
      getCalledIntrinsic(Branch->getCondition()) != Intr::Pin ||
      Branch->getSuccessor(0) == Branch->getSuccessor(1))
    return nullptr;
  return Branch->getSuccessor(1);
}

static void removeNeedlessEdges(const Loop &L, const LoopInfo &Loops) {
  auto IsTaken = [&](BasicBlock *From, BasicBlock *To) {
    return getPinTarget(From) != To || Loops.getLoopFor(To) != &L;
  };
  SmallPtrSet<BasicBlock *, 16> Inside = {L.getHeader()};
  for (BasicBlock *Latch : predecessors(L.getHeader()))
    if (L.contains(Latch) && IsTaken(Latch, L.getHeader()))
      addPathsTo(Latch, Inside, IsTaken);

  for (BasicBlock *Block : reverse(L.blocks())) {
    BasicBlock *Target = getPinTarget(Block);
    if (!Target || IsTaken(Block, Target))
      continue;
    if (!Inside.contains(Block)) {
      addPathsTo(Block, Inside, IsTaken);
      continue;
    }
    Target->removePredecessor(Block, /*KeepOneInputPHIs=*/true);
    ReplaceInstWithInst(
        Block->getTerminator(),
        BranchInst::Create(Block->getTerminator()->getSuccessor(0)));
  }
}

PreservedAnalyses MaliResolvePinsPass::run(Function &F,
                                           FunctionAnalysisManager &FAM) {
  auto IsPin = [](Instruction &I) {
    return getCalledIntrinsic(&I) == Intr::Pin;
  };
  if (none_of(instructions(F), IsPin))
    return PreservedAnalyses::all();

  // Once the pins are gone, LLVM would make nested loops of one that has
  // several back edges, instead of joining those.
  DominatorTree &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  LoopInfo &Loops = FAM.getResult<LoopAnalysis>(F);
  for (Loop *L : to_vector(Loops))
    simplifyLoop(L, &Dominators, &Loops, nullptr, nullptr, nullptr,
                 /*PreserveLCSSA=*/false);
  SmallVector<Loop *, 4> OutermostFirst = Loops.getLoopsInPreorder();
  for (Loop *L : reverse(OutermostFirst))
    removeNeedlessEdges(*L, Loops);
  EliminateUnreachableBlocks(F);

  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (IsPin(I)) {
      I.replaceAllUsesWith(ConstantInt::getTrue(F.getContext()));
      I.eraseFromParent();
    }
  return PreservedAnalyses::none();
}
