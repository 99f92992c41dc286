//===-- Limits.h - Limits that precede the IR passes ------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_COMPILER_LIMITS_H
#define MALI_LIB_COMPILER_LIMITS_H

namespace llvm {
class Module;
} // namespace llvm

namespace mali {

/// Refuses what is past a limit of the backend, through the context of \p M.
/// LLVM's passes know no such limits, and would spend hours on it first.
void enforceLimits(llvm::Module &M);

} // namespace mali

#endif // MALI_LIB_COMPILER_LIMITS_H
