//===-- Optimize.h - Passes for the reader's output -------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The reader's output is correct as it is. These make it fast, and replace
// most of an LLVM pipeline: they know what Vulkan allows, which is more than
// fast-math flags can say, and what Mali's instructions cost.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_SPIRV_OPTIMIZE_H
#define MALI_SPIRV_OPTIMIZE_H

namespace llvm {
class Function;
} // namespace llvm

namespace mali::spirv {

/// Folds constants, shares equal operations and removes dead code. Run it ahead
/// of passes over loops and branches. It keeps the control-flow graph.
void simplifyShader(llvm::Function &F);

/// Simplifies, rearranges float arithmetic, forms multiply-adds, and moves
/// RelaxedPrecision operations to half where that pays. Run it last. It keeps
/// the control-flow graph.
void finishShader(llvm::Function &F);

} // namespace mali::spirv

#endif // MALI_SPIRV_OPTIMIZE_H
