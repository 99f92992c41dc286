//===-- MaliKeepRolled.cpp - Decide on unrolling only once ----------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs after the unroller, so a loop that still has a known trip count was too
// large. LLVM's default pipeline would measure it again in another form, and a
// shader's code would then depend on which pipeline it went through.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

static bool hasKnownTrips(const Loop &L, ScalarEvolution &SE) {
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  return any_of(Exiting, [&](const BasicBlock *Block) {
    return SE.getSmallConstantTripCount(&L, Block) != 0;
  });
}

PreservedAnalyses MaliKeepRolledPass::run(Function &F,
                                          FunctionAnalysisManager &FAM) {
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (hasUnrollTransformation(L) == TM_Unspecified &&
        hasKnownTrips(*L, FAM.getResult<ScalarEvolutionAnalysis>(F)))
      L->setLoopAlreadyUnrolled();
  // No analysis reads the mark.
  return PreservedAnalyses::all();
}
