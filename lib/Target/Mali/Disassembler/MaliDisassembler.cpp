//===-- MaliDisassembler.cpp - Picks the disassembler ---------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BifrostDisassembler.h"
#include "MCTargetDesc/MaliMCTargetDesc.h"
#include "TargetInfo/MaliTargetInfo.h"
#include "ValhallDisassembler.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

static MCDisassembler *
createDisassembler(const Target &, const MCSubtargetInfo &STI, MCContext &Ctx) {
  if (Mali::isBifrost(STI))
    return Mali::Bifrost::createDisassembler(STI, Ctx);
  return Mali::Valhall::createDisassembler(STI, Ctx);
}

extern "C" LLVM_ABI LLVM_EXTERNAL_VISIBILITY void
LLVMInitializeMaliDisassembler() {
  TargetRegistry::RegisterMCDisassembler(getTheMaliTarget(),
                                         createDisassembler);
}
