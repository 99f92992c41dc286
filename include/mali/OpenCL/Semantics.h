//===-- Semantics.h - What OpenCL C means on a GPU --------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_OPENCL_SEMANTICS_H
#define MALI_OPENCL_SEMANTICS_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace mali::opencl {

/// Says in \p M what clang leaves out: that a division by zero, or a conversion
/// or vector index out of range, gives some value, and that the code before a
/// `break` or `return` belongs to its loop. \p M must be as clang wrote it with
/// getClangArguments, before any pass.
void stateSemantics(llvm::Module &M);

/// The part about values alone, which holds for a module of any origin.
void defineValues(llvm::Module &M);

/// Gives effect to those of \p BuildOptions that change what a module from
/// SPIR-V does.
void applyBuildOptions(llvm::Module &M,
                       llvm::ArrayRef<std::string> BuildOptions);

} // namespace mali::opencl

#endif // MALI_OPENCL_SEMANTICS_H
