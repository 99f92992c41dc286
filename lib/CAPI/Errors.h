//===-- Errors.h - Errors for C callers -------------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_CAPI_ERRORS_H
#define MALI_LIB_CAPI_ERRORS_H

#include "llvm/Support/Error.h"
#include <cstdio>

namespace mali {

/// Puts as much of \p E as fits into the caller's buffer, if there is one.
inline std::nullptr_t failWith(llvm::Error E, char *Buffer, size_t Size) {
  std::string Message = toString(std::move(E));
  if (Buffer)
    std::snprintf(Buffer, Size, "%s", Message.c_str());
  return nullptr;
}

} // namespace mali

#endif // MALI_LIB_CAPI_ERRORS_H
