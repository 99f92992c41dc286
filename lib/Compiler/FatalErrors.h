//===-- FatalErrors.h - Surviving LLVM's fatal errors -----------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_COMPILER_FATALERRORS_H
#define MALI_LIB_COMPILER_FATALERRORS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace mali {

/// Runs \p Work. After recoverFromFatalErrors(), a fatal error within it is
/// returned; no destructor in \p Work has then run.
llvm::Error catchFatalError(llvm::function_ref<void()> Work);

} // namespace mali

#endif // MALI_LIB_COMPILER_FATALERRORS_H
