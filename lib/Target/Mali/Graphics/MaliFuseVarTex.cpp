//===-- MaliFuseVarTex.cpp - Fuse varying and texture messages ------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Bifrost has two messages that each do the work of two. A dual TEXC samples
// two textures at one coordinate, and VAR_TEX samples at a varying without
// bringing it into registers. This pass forms both from short 2D samples in
// SSA form. Pairs come first, as they also halve the texture unit's work.
//
//===----------------------------------------------------------------------===//

#include "GraphicsPasses.h"
#include "MaliMachineFunctionInfo.h"
#include "MaliMachineValues.h"
#include "MaliSubtarget.h"
#include "Utils/MaliIntrinsics.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

#define DEBUG_TYPE "mali-fuse-var-tex"
#define PASS_NAME "Mali varying and texture fusion"

using namespace llvm;
using namespace llvm::Mali;

STATISTIC(NumDual, "Pairs of samples made one");
STATISTIC(NumVarTex, "Varying loads fused with a sample");

namespace {

/// One past the largest index that a fused message can name.
constexpr int64_t FusableTextures = 4, FusableVaryings = 8;

class MaliFuseVarTex : public MachineFunctionPass {
public:
  static char ID;

  MaliFuseVarTex() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return PASS_NAME; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }
  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  WordSource coordinate(const MachineInstr &Sample, unsigned Axis) const {
    return findWordSource(*getNamedOperand(Sample, SourceNames[Axis]), *MRI);
  }
  bool pairSamples(MachineBasicBlock &MBB, bool ComputedLOD);
  void formDual(MachineInstr &First, MachineInstr &Second);
  bool fuseWithVarying(MachineInstr &Sample);

  const TargetInstrInfo *TII = nullptr;
  MachineRegisterInfo *MRI = nullptr;
};

} // namespace

char MaliFuseVarTex::ID = 0;

INITIALIZE_PASS(MaliFuseVarTex, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createMaliFuseVarTexPass() { return new MaliFuseVarTex(); }

static bool isFusableSample(const MachineInstr &MI) {
  const InstrDesc *Desc = lookupInstrDesc(MI.getOpcode());
  return Desc && Desc->Op == OpTEXS_2D &&
         getModifier(MI, OpName::texture_index) < FusableTextures &&
         getModifier(MI, OpName::sampler_index) < FusableTextures &&
         getNamedOperand(MI, OpName::src0)->isReg() &&
         getNamedOperand(MI, OpName::src1)->isReg();
}

static bool hasHalfResult(const MachineInstr &Sample) {
  return lookupInstrDesc(Sample.getOpcode())->Type == TypeF16;
}

static uint32_t encodeDual(const MachineInstr &First,
                           const MachineInstr &Second) {
  constexpr uint32_t DualMarker = 1 << 2, AllChannels = 0xf;
  auto Field = [](const MachineInstr &MI, OpName Name) {
    return uint32_t(getModifier(MI, Name));
  };
  auto Format = [](const MachineInstr &MI) {
    return hasHalfResult(MI) ? 0u : 4u;
  };
  return Field(First, OpName::sampler_index) | DualMarker |
         Field(First, OpName::texture_index) << 4 |
         Field(Second, OpName::sampler_index) << 6 |
         Field(Second, OpName::texture_index) << 8 | Format(Second) << 18 |
         AllChannels << 21 | Format(First) << 25 | AllChannels << 28;
}

void MaliFuseVarTex::formDual(MachineInstr &First, MachineInstr &Second) {
  BuildMI(*First.getParent(), First, First.getDebugLoc(),
          TII->get(BI_TEXC_DUAL))
      .add(*getNamedOperand(First, OpName::sw))
      .add(*getNamedOperand(Second, OpName::sw))
      .add(*getNamedOperand(First, OpName::src0))
      .addImm(0)
      .add(*getNamedOperand(First, OpName::src1))
      .addImm(0)
      .addImm(encodeDual(First, Second))
      .addImm(getModifier(First, OpName::skip) &&
              getModifier(Second, OpName::skip))
      .addImm(getModifier(First, OpName::lod_mode));
  First.eraseFromParent();
  Second.eraseFromParent();
  ++NumDual;
}

/// A dual descriptor has no LOD mode: the stage decides it.
bool MaliFuseVarTex::pairSamples(MachineBasicBlock &MBB, bool ComputedLOD) {
  SmallDenseMap<std::pair<WordSource, WordSource>, MachineInstr *> Unpaired;
  bool Changed = false;
  for (MachineInstr &MI : make_early_inc_range(MBB)) {
    if (!isFusableSample(MI) ||
        getModifier(MI, OpName::lod_mode) != ComputedLOD)
      continue;
    auto [Partner, IsFirst] =
        Unpaired.try_emplace({coordinate(MI, 0), coordinate(MI, 1)}, &MI);
    if (IsFirst)
      continue;
    formDual(*Partner->second, MI);
    Unpaired.erase(Partner);
    Changed = true;
  }
  return Changed;
}

bool MaliFuseVarTex::fuseWithVarying(MachineInstr &Sample) {
  Register Varying = coordinate(Sample, 0).first;
  if (!Varying.isVirtual() || coordinate(Sample, 0) != WordSource(Varying, 0) ||
      coordinate(Sample, 1) != WordSource(Varying, 1))
    return false;
  MachineInstr &Load = *MRI->getVRegDef(Varying);
  int64_t Texture = getModifier(Sample, OpName::texture_index);
  if (Load.getOpcode() != BI_ADD_LD_VAR_IMM ||
      getModifier(Load, OpName::register_format) != FormatF32 ||
      getModifier(Load, OpName::sample) != SampleCenter ||
      getModifier(Load, OpName::index) >= FusableVaryings ||
      getModifier(Sample, OpName::sampler_index) != Texture ||
      !isOnlyReadBy(Varying, Sample, *MRI))
    return false;

  buildNamed(Sample,
             hasHalfResult(Sample) ? BI_ADD_VAR_TEX_f16 : BI_ADD_VAR_TEX_f32,
             {{OpName::sw, *getNamedOperand(Sample, OpName::sw)},
              {OpName::skip, *getNamedOperand(Sample, OpName::skip)},
              {OpName::lod_mode, *getNamedOperand(Sample, OpName::lod_mode)},
              {OpName::varying_index, *getNamedOperand(Load, OpName::index)},
              {OpName::texture_index, MachineOperand::CreateImm(Texture)}});
  Sample.eraseFromParent();
  eraseWithCopies(Load, *MRI);
  ++NumVarTex;
  return true;
}

bool MaliFuseVarTex::runOnMachineFunction(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  if (skipFunction(F) || F.hasFnAttribute(Attr::NoFuseVarTex))
    return false;
  TII = MF.getSubtarget().getInstrInfo();
  MRI = &MF.getRegInfo();

  bool Changed = false;
  SmallVector<MachineInstr *, 8> Singles;
  for (MachineBasicBlock &MBB : MF) {
    Changed |= pairSamples(MBB, getStage(F) == Stage::Fragment);
    for (MachineInstr &MI : MBB)
      if (isFusableSample(MI))
        Singles.push_back(&MI);
  }
  for (MachineInstr *Sample : Singles)
    Changed |= fuseWithVarying(*Sample);
  return Changed;
}
