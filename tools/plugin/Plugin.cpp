//===-- Plugin.cpp - Adds the Mali target to stock LLVM tools -------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TargetInfo/MaliTargetInfo.h"

namespace {

// Loading the library is the only hook that every tool offers.
struct Registration {
  Registration() {
    LLVMInitializeMaliTargetInfo();
    LLVMInitializeMaliTargetMC();
    LLVMInitializeMaliTarget();
    LLVMInitializeMaliAsmPrinter();
    LLVMInitializeMaliAsmParser();
    LLVMInitializeMaliDisassembler();
  }
};

const Registration RegisterOnLoad;

} // namespace
