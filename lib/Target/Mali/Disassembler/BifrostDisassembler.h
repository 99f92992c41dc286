//===-- BifrostDisassembler.h - Disassemble Bifrost clauses -----*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_DISASSEMBLER_BIFROSTDISASSEMBLER_H
#define LLVM_LIB_TARGET_MALI_DISASSEMBLER_BIFROSTDISASSEMBLER_H

namespace llvm {

class MCContext;
class MCDisassembler;
class MCSubtargetInfo;

namespace Mali::Bifrost {

MCDisassembler *createDisassembler(const MCSubtargetInfo &STI, MCContext &Ctx);

} // namespace Mali::Bifrost
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_DISASSEMBLER_BIFROSTDISASSEMBLER_H
