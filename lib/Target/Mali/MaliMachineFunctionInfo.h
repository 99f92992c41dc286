//===-- MaliMachineFunctionInfo.h - Per-program state -----------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_MALIMACHINEFUNCTIONINFO_H
#define LLVM_LIB_TARGET_MALI_MALIMACHINEFUNCTIONINFO_H

#include "Utils/MaliMetadata.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/MIRYamlMapping.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace llvm {

class MaliSubtarget;

namespace yaml {

/// What MIR keeps of the class below. Keys that are left out keep the values
/// that the function's IR gives.
struct MaliMachineFunctionInfo final : MachineFunctionInfo {
  /// The core that the code is for.
  StringValue Core;
  /// The record, in the form of !mali.program.
  StringValue Program;
  std::optional<Hex64> UsableGPRs;
  std::optional<uint64_t> ParkingOffset;

  void mappingImpl(IO &YamlIO) override;
};

} // namespace yaml

class MaliMachineFunctionInfo : public MachineFunctionInfo {
public:
  MaliMachineFunctionInfo(const Function &F, const MaliSubtarget *ST);

  MachineFunctionInfo *
  clone(BumpPtrAllocator &Allocator, MachineFunction &DestMF,
        const DenseMap<MachineBasicBlock *, MachineBasicBlock *> &Src2DstMBB)
      const override;

  void write(yaml::MaliMachineFunctionInfo &To) const;
  Error read(const yaml::MaliMachineFunctionInfo &From);

  /// What the note will say of this program.
  Mali::ProgramInfo &program() { return Program; }
  const Mali::ProgramInfo &program() const { return Program; }

  /// The general registers that may be allocated, with bit N for rN.
  uint64_t getUsableGPRs() const { return UsableGPRs; }

  /// Whether the program can only run with the registers that it starts with,
  /// because of its workgroup's size or its stage.
  bool hasFixedRegisters() const { return FixedRegisters; }

  /// Keeps the allocator out of r16-r47.
  void reserveUpperHalf();

  /// Takes \p Size more bytes of thread storage, and returns their offset.
  uint64_t allocateThreadStorage(uint64_t Size, Align Alignment);

  /// The offset of the variable \p FrameIndex, which is placed on first use.
  uint64_t getVariableOffset(const MachineFrameInfo &MFI, int FrameIndex);

  /// Where two registers can be parked to reach a distant spill slot.
  uint64_t getParkingOffset();

private:
  Mali::ProgramInfo Program;
  uint64_t UsableGPRs = ~uint64_t(0);
  bool FixedRegisters = false;
  /// Only selection needs these, so MIR does not keep them.
  DenseMap<int, uint64_t> VariableOffsets;
  std::optional<uint64_t> ParkingOffset;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_MALIMACHINEFUNCTIONINFO_H
