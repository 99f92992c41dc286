//===-- MaliPrintf.h - The buffer of printf ---------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A call of printf appends a record to a buffer, and the driver formats the
// records afterwards. docs/metadata.md describes the layout.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_UTILS_MALIPRINTF_H
#define LLVM_LIB_TARGET_MALI_UTILS_MALIPRINTF_H

namespace llvm::Mali::Printf {

/// Offsets in the buffer. The first two are words that count bytes of records.
enum : unsigned { UsedOffset = 0, CapacityOffset = 4, RecordsOffset = 8 };

/// A record is a word with its number of values, and then for each a word with
/// its size and that many bytes, padded to words. The first is the format.
inline constexpr unsigned WordBytes = 4;

} // namespace llvm::Mali::Printf

#endif // LLVM_LIB_TARGET_MALI_UTILS_MALIPRINTF_H
