//===-- MaliTargetInfo.h - Mali target registration -------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_TARGETINFO_MALITARGETINFO_H
#define LLVM_LIB_TARGET_MALI_TARGETINFO_MALITARGETINFO_H

#include "llvm/Support/Compiler.h"

namespace llvm {
class Target;
Target &getTheMaliTarget();
} // namespace llvm

// LLVM declares these itself only for the targets that it was built with.
extern "C" {
LLVM_ABI void LLVMInitializeMaliTargetInfo();
LLVM_ABI void LLVMInitializeMaliTargetMC();
LLVM_ABI void LLVMInitializeMaliAsmParser();
LLVM_ABI void LLVMInitializeMaliDisassembler();
LLVM_ABI void LLVMInitializeMaliTarget();
LLVM_ABI void LLVMInitializeMaliAsmPrinter();
}

#endif // LLVM_LIB_TARGET_MALI_TARGETINFO_MALITARGETINFO_H
