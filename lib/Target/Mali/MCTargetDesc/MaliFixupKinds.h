//===-- MaliFixupKinds.h - Mali fixups --------------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Objects have no relocations: the assembler resolves every fixup or reports
// it. A PC-relative fixup is worth its target less its own address, so the
// emitter puts it at the address that the hardware counts from.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_MCTARGETDESC_MALIFIXUPKINDS_H
#define LLVM_LIB_TARGET_MALI_MCTARGETDESC_MALIFIXUPKINDS_H

#include "llvm/MC/MCFixup.h"

namespace llvm::Mali {

enum Fixups : MCFixupKind {
  // These sit at the start of a word, and count from the next word.
  /// The offset of BRANCHZ, in instructions.
  fixup_valhall_branch = FirstTargetFixupKind,
  /// The constant of an IADD_IMM of the program counter, in bytes.
  fixup_valhall_pcrel32,

  /// A branch offset in bytes, in the upper 28 bits of a constant's word.
  fixup_bifrost_offset28,

  LastFixupKind = fixup_bifrost_offset28
};

} // namespace llvm::Mali

#endif // LLVM_LIB_TARGET_MALI_MCTARGETDESC_MALIFIXUPKINDS_H
