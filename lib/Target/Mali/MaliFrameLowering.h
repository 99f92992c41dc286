//===-- MaliFrameLowering.h - The Mali stack --------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// There are no calls and no stack pointer: a thread's storage is one block at
// constant offsets. Selection places the variables and mali-lower-spills the
// spill slots, so LLVM's frame passes do not run.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_MALIFRAMELOWERING_H
#define LLVM_LIB_TARGET_MALI_MALIFRAMELOWERING_H

#include "llvm/CodeGen/TargetFrameLowering.h"

namespace llvm {

class MaliFrameLowering : public TargetFrameLowering {
public:
  MaliFrameLowering() : TargetFrameLowering(StackGrowsUp, Align(16), 0) {}

  void emitPrologue(MachineFunction &, MachineBasicBlock &) const override {}
  void emitEpilogue(MachineFunction &, MachineBasicBlock &) const override {}

protected:
  bool hasFPImpl(const MachineFunction &) const override { return false; }
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_MALIFRAMELOWERING_H
