//===-- MaliTransforms.h - The IR transforms --------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The transforms as plain functions, which return whether they changed
// anything. The file that defines each one says what it guarantees.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_TRANSFORMS_MALITRANSFORMS_H
#define LLVM_LIB_TARGET_MALI_TRANSFORMS_MALITRANSFORMS_H

#include <cstdint>

namespace llvm {
class Function;
class MaliSubtarget;
class Module;

namespace Mali {

#define MALI_MODULE_TRANSFORM(Name, Transform, Description)                    \
  bool Transform(Module &M);
#define MALI_FUNCTION_TRANSFORM(Name, Transform, Description)                  \
  bool Transform(Function &F, const MaliSubtarget &ST);
#include "MaliTransforms.def"

/// The high words of local and private pointers, whose low words are offsets.
/// No global address has bit 63 set, so a generic pointer tells its space, and
/// offset zero is not null.
inline constexpr uint32_t LocalPointerTag = 0x80000001;
inline constexpr uint32_t PrivatePointerTag = 0x80000002;

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_TRANSFORMS_MALITRANSFORMS_H
