//===-- ValhallDisassembler.h - Decodes Valhall -----------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_DISASSEMBLER_VALHALLDISASSEMBLER_H
#define LLVM_LIB_TARGET_MALI_DISASSEMBLER_VALHALLDISASSEMBLER_H

namespace llvm {

class MCContext;
class MCDisassembler;
class MCSubtargetInfo;

namespace Mali::Valhall {

/// It refuses words that no instruction has, and says why in the comment
/// stream. It leaves staging lengths and FAU limits to its caller.
MCDisassembler *createDisassembler(const MCSubtargetInfo &STI, MCContext &Ctx);

} // namespace Mali::Valhall
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_DISASSEMBLER_VALHALLDISASSEMBLER_H
