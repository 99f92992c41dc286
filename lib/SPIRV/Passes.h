//===-- Passes.h - Passes over a translated shader --------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These run on each function before the reader hands it over. They know what
// Vulkan allows, which is more than LLVM's fast-math flags can say.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SPIRV_PASSES_H
#define MALI_LIB_SPIRV_PASSES_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace mali::spirv {

/// Takes the flags that allow a choice of result from everything that
/// \p Stores depend on, so that the same source gives the same bits in every
/// shader.
void makeInvariant(llvm::Function &F,
                   llvm::ArrayRef<llvm::Instruction *> Stores);

/// Removes every instruction that no side effect depends on, cycles included.
void removeDeadCode(llvm::Function &F);

/// Folds, shares and rearranges operations, and forms multiply-adds.
void simplify(llvm::Function &F);

/// Moves relaxed operations to half where that saves instructions, and removes
/// the marks.
void narrowRelaxed(llvm::Function &F);

} // namespace mali::spirv

#endif // MALI_LIB_SPIRV_PASSES_H
