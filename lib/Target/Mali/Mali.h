//===-- Mali.h - The Mali code generator ------------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The passes that both ISAs and every stage share. MaliTargetMachine.cpp shows
// where each one runs.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_MALI_H
#define LLVM_LIB_TARGET_MALI_MALI_H

#include "llvm/Support/CodeGen.h"

namespace llvm {

class FunctionPass;
class MaliTargetMachine;
class PassRegistry;

FunctionPass *createMaliISelDag(MaliTargetMachine &TM,
                                CodeGenOptLevel OptLevel);
void initializeMaliDAGToDAGISelLegacyPass(PassRegistry &);
void initializeMaliAsmPrinterPass(PassRegistry &);
void initializeMaliSharedUniformsPass(PassRegistry &);

#define MALI_PASS(NAME)                                                        \
  FunctionPass *create##NAME##Pass();                                          \
  void initialize##NAME##Pass(PassRegistry &);
#include "MaliPasses.def"

} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_MALI_H
