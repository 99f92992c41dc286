//===-- Specialisation.h - Values of specialisation constants ---*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SPIRV_SPECIALISATION_H
#define MALI_LIB_SPIRV_SPECIALISATION_H

#include "llvm/IR/Constant.h"
#include "llvm/Support/Error.h"

namespace mali::spirv {

/// Reads \p Text, which the user gave for \p SpecId, as a scalar of type \p Ty.
llvm::Expected<llvm::Constant *>
parseSpecConstant(uint32_t SpecId, llvm::StringRef Text, llvm::Type *Ty);

} // namespace mali::spirv

#endif // MALI_LIB_SPIRV_SPECIALISATION_H
