//===-- Overloads.h - Overloads that libclc lacks ---------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_OPENCL_OVERLOADS_H
#define MALI_LIB_OPENCL_OVERLOADS_H

namespace llvm {
class Function;
} // namespace llvm

namespace mali::opencl {

/// If the built-in \p F takes half or a generic pointer, defines it in terms of
/// the overload for float and a private pointer.
void defineByOverload(llvm::Function &F);

} // namespace mali::opencl

#endif // MALI_LIB_OPENCL_OVERLOADS_H
