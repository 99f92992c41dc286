//===-- MaliObject.h - Reads a Mali ELF object ------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_UTILS_MALIOBJECT_H
#define LLVM_LIB_TARGET_MALI_UTILS_MALIOBJECT_H

#include "MaliMetadata.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace llvm::Mali {

/// An object's note and code. The bytes belong to the buffer that was read.
struct ProgramObject {
  /// Where one program's instructions are in Text, without the padding.
  struct Range {
    uint64_t Offset = 0;
    uint64_t Size = 0;
  };

  ObjectInfo Info;
  /// Loaded as a whole, since programs reach their constants PC-relatively.
  ArrayRef<uint8_t> Text;
  /// One for each of Info.Programs.
  std::vector<Range> Ranges;

  ArrayRef<uint8_t> code(size_t Program) const {
    return Text.slice(Ranges[Program].Offset, Ranges[Program].Size);
  }

  /// Fails on anything but a Mali object with a note and a symbol in .text for
  /// each of its programs.
  static Expected<ProgramObject> read(MemoryBufferRef Buffer);
};

} // namespace llvm::Mali

#endif // LLVM_LIB_TARGET_MALI_UTILS_MALIOBJECT_H
