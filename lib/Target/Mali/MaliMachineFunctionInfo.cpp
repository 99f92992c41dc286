//===-- MaliMachineFunctionInfo.cpp - Per-program state -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliMachineFunctionInfo.h"
#include "MCTargetDesc/MaliMCTargetDesc.h"
#include "MaliSubtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::Mali;

static uint64_t getVariableBytes(const Function &F) {
  uint64_t Total = 0;
  for (const Instruction &I : F.getEntryBlock())
    if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
      if (std::optional<TypeSize> Size =
              Alloca->getAllocationSize(F.getDataLayout()))
        Total += Size->getKnownMinValue() + Alloca->getAlign().value() + 16;
  return Total;
}

MaliMachineFunctionInfo::MaliMachineFunctionInfo(const Function &F,
                                                 const MaliSubtarget *ST)
    : Program(readProgramInfo(F)) {
  Program.TLSSize = 0;
  auto [X, Y, Z] = Program.WorkgroupSize;
  if (Program.Stage == Stage::Blend) {
    // The rest belong to the fragment shader, but for the coverage and the
    // sample number that it passes.
    UsableGPRs = 0xffff | uint64_t(3) << 60;
    FixedRegisters = true;
  } else if (ST->hasHalfRegisterFile() &&
             uint64_t(X) * Y * Z > getCore(*ST).Threads / 2u) {
    UsableGPRs = ~UpperHalfRegisters;
    FixedRegisters = true;
  }

  // The parking place must itself be within reach of an immediate offset.
  if (ST->isValhall() && !F.empty() && !isInt<15>(getVariableBytes(F)))
    getParkingOffset();
}

MachineFunctionInfo *MaliMachineFunctionInfo::clone(
    BumpPtrAllocator &, MachineFunction &DestMF,
    const DenseMap<MachineBasicBlock *, MachineBasicBlock *> &) const {
  return DestMF.cloneInfo<MaliMachineFunctionInfo>(*this);
}

void yaml::MaliMachineFunctionInfo::mappingImpl(IO &YamlIO) {
  YamlIO.mapOptional("core", Core, StringValue());
  YamlIO.mapOptional("program", Program, StringValue());
  YamlIO.mapOptional("usableGPRs", UsableGPRs);
  YamlIO.mapOptional("parkingOffset", ParkingOffset);
}

void MaliMachineFunctionInfo::write(yaml::MaliMachineFunctionInfo &To) const {
  To.Program = printProgramInfo(Program);
  To.UsableGPRs = UsableGPRs;
  To.ParkingOffset = ParkingOffset;
}

Error MaliMachineFunctionInfo::read(const yaml::MaliMachineFunctionInfo &From) {
  UsableGPRs = From.UsableGPRs.value_or(UsableGPRs);
  if (From.ParkingOffset)
    ParkingOffset = From.ParkingOffset;
  if (From.Program.Value.empty())
    return Error::success();
  std::string Name = std::move(Program.Name);
  Error E = parseProgramInfo(From.Program.Value).moveInto(Program);
  Program.Name = std::move(Name);
  return E;
}

void MaliMachineFunctionInfo::reserveUpperHalf() {
  UsableGPRs &= ~UpperHalfRegisters;
}

uint64_t MaliMachineFunctionInfo::allocateThreadStorage(uint64_t Size,
                                                        Align Alignment) {
  uint64_t Offset = alignTo(Program.TLSSize, Alignment);
  Program.TLSSize = Offset + Size;
  return Offset;
}

uint64_t MaliMachineFunctionInfo::getVariableOffset(const MachineFrameInfo &MFI,
                                                    int FrameIndex) {
  auto [It, IsNew] = VariableOffsets.try_emplace(FrameIndex);
  if (IsNew) {
    // Whole objects of up to 16 bytes must not straddle a multiple of 16.
    uint64_t Size = MFI.getObjectSize(FrameIndex);
    Align Natural(PowerOf2Ceil(std::clamp<uint64_t>(Size, 1, 16)));
    It->second = allocateThreadStorage(
        Size, std::max(Natural, MFI.getObjectAlign(FrameIndex)));
  }
  return It->second;
}

uint64_t MaliMachineFunctionInfo::getParkingOffset() {
  if (!ParkingOffset)
    ParkingOffset = allocateThreadStorage(8, Align(8));
  return *ParkingOffset;
}
