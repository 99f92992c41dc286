//===-- MaliExtendLocks.cpp - Release a lock in the trip that took it -----===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lanes that leave a loop wait behind it for the rest of their warp. One that
// leaves with a lock, for which the rest still spin, would wait for ever. IR
// that has been optimised no longer says which code belonged to the loop, so
// this pass pins to it the next write to the place that the loop polls.
//
//===----------------------------------------------------------------------===//

#include "MaliTransforms.h"
#include "Utils/MaliIntrinsics.h"
#include "Utils/MaliSourceLoops.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::Mali;

static constexpr unsigned MaxDepth = 6;

static const Value *getAddress(const Instruction &I) {
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I)
             ? I.getOperand(0)
             : getLoadStorePointerOperand(&I);
}

/// Unoptimised code computes an address anew, and reloads its variables. A
/// wrong guess costs only time.
static bool looksEqual(const Value *A, const Value *B, unsigned Depth = 0) {
  A = A->stripPointerCasts();
  B = B->stripPointerCasts();
  const auto *X = dyn_cast<Instruction>(A), *Y = dyn_cast<Instruction>(B);
  if (A == B || !X || !Y || isa<AllocaInst, PHINode>(X) || Depth == MaxDepth)
    return A == B;
  return X->isSameOperationAs(Y) &&
         equal(X->operand_values(), Y->operand_values(),
               [&](const Value *Left, const Value *Right) {
                 return looksEqual(Left, Right, Depth + 1);
               });
}

static bool decidesBranch(const Value &V, unsigned Depth = 0) {
  return Depth != MaxDepth && any_of(V.users(), [&](const User *U) {
           return isa<BranchInst, SwitchInst>(U) ||
                  (isa<CmpInst, CastInst, BinaryOperator, ExtractValueInst,
                       FreezeInst, SelectInst, PHINode>(U) &&
                   decidesBranch(*U, Depth + 1));
         });
}

/// A compare-exchange that expects a variable updates a value, and takes no
/// lock.
static bool mayAcquire(const Instruction &I) {
  const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I);
  return (getLaneUse(I) & LaneUse::Polls) && getAddress(I) &&
         (!Exchange || isa<Constant>(Exchange->getCompareOperand())) &&
         decidesBranch(I);
}

/// Adds the first write to \p Lock on each path out of \p L. A path ends where
/// lanes are meant to meet, since all of them must have left the loop by then.
static void findReleases(const Loop &L, const Value *Lock,
                         const DominatorTree &Dominators,
                         SmallVectorImpl<Instruction *> &Releases) {
  SmallVector<BasicBlock *> Work;
  L.getExitBlocks(Work);
  SmallPtrSet<BasicBlock *, 16> Seen;
  SmallVector<BasicBlock *> Meetings;
  SmallVector<Instruction *> Found;
  while (!Work.empty()) {
    BasicBlock *Block = Work.pop_back_val();
    if (L.contains(Block) || !Dominators.dominates(L.getHeader(), Block) ||
        !Seen.insert(Block).second)
      continue;
    auto Stop = find_if(*Block, [&](Instruction &I) {
      Intr ID = getCalledIntrinsic(&I);
      return (ID != Intr::None && cast<CallInst>(I).isConvergent()) ||
             ((getLaneUse(I) & LaneUse::Writes) && getAddress(I) &&
              looksEqual(getAddress(I), Lock));
    });
    if (Stop == Block->end())
      append_range(Work, successors(Block));
    else if (isa<CallInst>(*Stop))
      Meetings.push_back(Block);
    else
      Found.push_back(&*Stop);
  }
  for (Instruction *Release : Found) {
    SmallPtrSet<BasicBlock *, 16> Path(from_range, L.blocks());
    addPathsTo(Release->getParent(), Path);
    if (none_of(Meetings,
                [&](BasicBlock *Block) { return Path.contains(Block); }))
      Releases.push_back(Release);
  }
}

bool Mali::extendLocks(Function &F, const MaliSubtarget &) {
  SmallVector<Instruction *> Polls(
      make_pointer_range(make_filter_range(instructions(F), mayAcquire)));
  if (Polls.empty())
    return false;
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  SmallVector<SourceLoop> Extended;
  for (Instruction *Poll : Polls)
    for (Loop *L = Loops.getLoopFor(Poll->getParent()); L;
         L = L->getParentLoop())
      findReleases(*L, getAddress(*Poll), Dominators,
                   Extended.emplace_back(SourceLoop{L->getHeader(), {}}).Bound);
  return extendLoops(F, Extended);
}
