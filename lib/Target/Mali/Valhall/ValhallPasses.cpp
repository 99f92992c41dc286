//===-- ValhallPasses.cpp - The passes that finish Valhall code -----------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ValhallPasses.h"
#include "Graphics/GraphicsPasses.h"
#include "llvm/Pass.h"

using namespace llvm;

void llvm::initializeMaliValhallPasses(PassRegistry &Registry) {
  initializeValhallExpandPass(Registry);
  initializeValhallInsertWaitsPass(Registry);
  initializeValhallPlaceFlowPass(Registry);
  initializeValhallLastUsesPass(Registry);
}

void Mali::addValhallPreEmitPasses(function_ref<void(Pass *)> Add,
                                   CodeGenOptLevel OptLevel) {
  Add(createValhallExpandPass());
  if (OptLevel != CodeGenOptLevel::None)
    addGraphicsLatePasses(Add);
  Add(createValhallInsertWaitsPass());
  Add(createValhallPlaceFlowPass());
  if (OptLevel != CodeGenOptLevel::None)
    Add(createValhallLastUsesPass());
}
