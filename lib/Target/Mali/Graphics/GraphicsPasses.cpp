//===-- GraphicsPasses.cpp - Passes for shader stages ---------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GraphicsPasses.h"
#include "llvm/Pass.h"

using namespace llvm;

void llvm::initializeMaliGraphicsPasses(PassRegistry &Registry) {
  initializeMaliLowerStagesPass(Registry);
  initializeMaliFuseVarTexPass(Registry);
  initializeMaliMessagePreloadPass(Registry);
  initializeMaliReuseWeightsPass(Registry);
}

void Mali::addGraphicsIRPasses(function_ref<void(Pass *)> Add) {
  Add(createMaliLowerStagesPass());
}

void Mali::addGraphicsSSAPasses(function_ref<void(Pass *)> Add) {
  Add(createMaliFuseVarTexPass());
  // Second, so that it can preload what the first has fused.
  Add(createMaliMessagePreloadPass());
}

void Mali::addGraphicsLatePasses(function_ref<void(Pass *)> Add) {
  Add(createMaliReuseWeightsPass());
}
