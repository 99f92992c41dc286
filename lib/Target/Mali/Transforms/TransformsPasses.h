//===-- TransformsPasses.h - Entry points of the IR passes ------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_TRANSFORMS_TRANSFORMSPASSES_H
#define LLVM_LIB_TARGET_MALI_TRANSFORMS_TRANSFORMSPASSES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/CodeGen.h"

namespace llvm {
class Pass;
class PassBuilder;
class PassRegistry;
class TargetMachine;

void initializeMaliTransformsPasses(PassRegistry &Registry);

namespace Mali {

/// Makes the passes known to `opt -passes`.
void registerTransformsPasses(PassBuilder &PB, const TargetMachine &TM);

/// Leaves only entry points, without calls, arguments, generic accesses, or
/// globals other than plain constants.
void addEntryPointPasses(function_ref<void(Pass *)> Add, CodeGenOptLevel Level);

/// Expands the operations that have no instruction.
void addExpansionPasses(function_ref<void(Pass *)> Add);

/// Refuses the functions that selection cannot handle, and cuts up the blocks
/// that would take it too long.
void addSelectionGuardPasses(function_ref<void(Pass *)> Add);

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_TRANSFORMS_TRANSFORMSPASSES_H
