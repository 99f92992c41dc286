//===-- Target.h - The target for LLVM's C API --------------------*- C -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM declares these only for the targets that it was built with. They are in
// the static libraries (Mali::Target), not in libmalic.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_C_TARGET_H
#define MALI_C_TARGET_H

#ifdef __cplusplus
extern "C" {
#endif

void LLVMInitializeMaliTargetInfo(void);
void LLVMInitializeMaliTargetMC(void);
void LLVMInitializeMaliTarget(void);
void LLVMInitializeMaliAsmPrinter(void);
void LLVMInitializeMaliAsmParser(void);
void LLVMInitializeMaliDisassembler(void);

#ifdef __cplusplus
}
#endif

#endif // MALI_C_TARGET_H
