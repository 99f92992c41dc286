//===-- Kernel.h - SPIR-V for OpenCL ----------------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_SPIRV_KERNEL_H
#define MALI_SPIRV_KERNEL_H

#include "mali/SPIRV/Reader.h"

namespace mali::spirv {

/// Whether \p Bytes are SPIR-V for OpenCL, and not for Vulkan.
bool isKernel(llvm::StringRef Bytes);

/// Checks and specialises such a module for Khronos's translator.
llvm::Expected<std::string> prepareKernel(llvm::StringRef Bytes,
                                          const ReaderOptions &Options);

} // namespace mali::spirv

#endif // MALI_SPIRV_KERNEL_H
