//===-- MaliInline.h - The limit on inlining --------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_TRANSFORMS_MALIINLINE_H
#define LLVM_LIB_TARGET_MALI_TRANSFORMS_MALIINLINE_H

namespace llvm {
class Module;

namespace Mali {

/// Whether the direct calls of some entry point add up to more instructions
/// than may be inlined. Takes time with the size of \p M, not of that sum.
bool mayExceedInlineLimit(Module &M);

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_TRANSFORMS_MALIINLINE_H
