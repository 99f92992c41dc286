//===-- MakeRule.h - The text of a depfile ----------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_TOOLS_MALIC_MAKERULE_H
#define MALI_TOOLS_MALIC_MAKERULE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace mali {

/// Fails on a path that make has no spelling for.
llvm::Expected<std::string>
writeMakeRule(llvm::StringRef Target,
              llvm::ArrayRef<llvm::StringRef> Prerequisites);

} // namespace mali

#endif // MALI_TOOLS_MALIC_MAKERULE_H
