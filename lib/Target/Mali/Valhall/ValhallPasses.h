//===-- ValhallPasses.h - The passes that finish Valhall code ---*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_VALHALL_VALHALLPASSES_H
#define LLVM_LIB_TARGET_MALI_VALHALL_VALHALLPASSES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/CodeGen.h"

namespace llvm {

class FunctionPass;
class Pass;
class PassRegistry;

FunctionPass *createValhallExpandPass();
FunctionPass *createValhallInsertWaitsPass();
FunctionPass *createValhallPlaceFlowPass();
FunctionPass *createValhallLastUsesPass();

void initializeValhallExpandPass(PassRegistry &);
void initializeValhallInsertWaitsPass(PassRegistry &);
void initializeValhallPlaceFlowPass(PassRegistry &);
void initializeValhallLastUsesPass(PassRegistry &);
void initializeMaliValhallPasses(PassRegistry &Registry);

namespace Mali {

/// Runs once registers and the order of blocks and instructions are final.
void addValhallPreEmitPasses(function_ref<void(Pass *)> Add,
                             CodeGenOptLevel OptLevel);

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_VALHALL_VALHALLPASSES_H
