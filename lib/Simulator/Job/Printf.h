//===-- Printf.h - Formats what kernels print -------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SIMULATOR_JOB_PRINTF_H
#define MALI_LIB_SIMULATOR_JOB_PRINTF_H

#include "mali/Simulator/Memory.h"

namespace mali::sim {

/// Maps an empty buffer for printf, and returns its address.
uint64_t allocatePrintfBuffer(Memory &Mem);

/// Appends the text of the records in that buffer to \p Text. A record that
/// does not match its format is cut short, with a warning.
void formatPrintfBuffer(Memory &Mem, uint64_t Address, std::string &Text,
                        llvm::function_ref<void(llvm::StringRef)> Warn);

} // namespace mali::sim

#endif // MALI_LIB_SIMULATOR_JOB_PRINTF_H
