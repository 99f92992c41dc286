//===-- GraphicsPasses.h - Passes for shader stages -------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_GRAPHICS_GRAPHICSPASSES_H
#define LLVM_LIB_TARGET_MALI_GRAPHICS_GRAPHICSPASSES_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class FunctionPass;
class ModulePass;
class Pass;
class PassRegistry;

ModulePass *createMaliLowerStagesPass();
FunctionPass *createMaliFuseVarTexPass();
FunctionPass *createMaliMessagePreloadPass();
FunctionPass *createMaliReuseWeightsPass();

void initializeMaliLowerStagesPass(PassRegistry &);
void initializeMaliFuseVarTexPass(PassRegistry &);
void initializeMaliMessagePreloadPass(PassRegistry &);
void initializeMaliReuseWeightsPass(PassRegistry &);
void initializeMaliGraphicsPasses(PassRegistry &Registry);

namespace Mali {

/// Runs after inlining and optimisation, and before arithmetic is expanded.
void addGraphicsIRPasses(function_ref<void(Pass *)> Add);

/// Runs straight after instruction selection.
void addGraphicsSSAPasses(function_ref<void(Pass *)> Add);

/// Runs on Valhall once the order of instructions is final, before the waits.
void addGraphicsLatePasses(function_ref<void(Pass *)> Add);

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_GRAPHICS_GRAPHICSPASSES_H
