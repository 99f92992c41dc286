//===-- LargeSwitches.h - Bounds the width of switches ----------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_COMPILER_LARGESWITCHES_H
#define MALI_LIB_COMPILER_LARGESWITCHES_H

namespace llvm {
class Function;
} // namespace llvm

namespace mali {

/// Turns each very wide switch into a search that ends in narrower ones.
void splitLargeSwitches(llvm::Function &F);

} // namespace mali

#endif // MALI_LIB_COMPILER_LARGESWITCHES_H
