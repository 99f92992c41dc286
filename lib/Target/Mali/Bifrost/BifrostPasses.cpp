//===-- BifrostPasses.cpp - The late passes for Bifrost -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BifrostPasses.h"
#include "llvm/Pass.h"

using namespace llvm;

void llvm::initializeMaliBifrostPasses(PassRegistry &Registry) {
  initializeBifrostFoldCarriesPass(Registry);
  initializeBifrostLowerBranchesPass(Registry);
  initializeBifrostClauseSchedulerPass(Registry);
  initializeBifrostClauseHeadersPass(Registry);
}

void Mali::addBifrostPreEmitPasses(function_ref<void(Pass *)> Add,
                                   CodeGenOptLevel) {
  Add(createBifrostLowerBranchesPass());
  Add(createBifrostClauseSchedulerPass());
  Add(createBifrostClauseHeadersPass());
}
