//===-- MaliLowerStages.cpp - Lower the intrinsics of stages --------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Replaces the llvm.mali.* intrinsics of each entry point by the instructions
// of its core, and records what the driver must know of the result. Expects
// that calls are inlined and intrinsics checked. Leaves ubo.load and the
// arithmetic intrinsics.
//
//===----------------------------------------------------------------------===//

#include "GraphicsPasses.h"
#include "MaliShader.h"
#include "MaliSubtarget.h"
#include "MaliTargetMachine.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#define DEBUG_TYPE "mali-lower-stages"
#define PASS_NAME "Mali shader stage lowering"

using namespace llvm;
using namespace llvm::Mali;

namespace {

class MaliLowerStages : public ModulePass {
public:
  static char ID;

  MaliLowerStages() : ModulePass(ID) {}

  StringRef getPassName() const override { return PASS_NAME; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnModule(Module &M) override;
};

} // namespace

char MaliLowerStages::ID = 0;

INITIALIZE_PASS_BEGIN(MaliLowerStages, DEBUG_TYPE, PASS_NAME, false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(MaliLowerStages, DEBUG_TYPE, PASS_NAME, false, false)

ModulePass *llvm::createMaliLowerStagesPass() { return new MaliLowerStages(); }

/// The address space that \p I reads or writes, the latter if it does both.
static std::optional<unsigned> getAccessedSpace(const Instruction &I) {
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    return Pointer->getType()->getPointerAddressSpace();
  if (isa<AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(I))
    return I.getOperand(0)->getType()->getPointerAddressSpace();
  return std::nullopt;
}

static bool needsSampleShading(const Instruction &I, Intr ID) {
  if (ID == Intr::LoadVarying || ID == Intr::LoadVaryingElement)
    return (getImmOperand(cast<CallInst>(I), 2) & VaryingMode::PositionMask) ==
           VaryingMode::Sample;
  return ID == Intr::SampleId || ID == Intr::SamplePosition;
}

/// Records the facts that hold for the source, however it is lowered.
static void recordProperties(const Function &F, const MaliSubtarget &ST,
                             ProgramInfo &Info) {
  bool UsesWorkgroup = false, PerSample = false;
  for (const Instruction &I : instructions(F)) {
    Intr ID = getCalledIntrinsic(&I);
    std::optional<unsigned> Space = getAccessedSpace(I);
    Info.WritesMemory |=
        ID == Intr::ImageStore ||
        (I.mayWriteToMemory() && (Space == AS::Global || Space == AS::Generic));
    UsesWorkgroup |= isCrossLane(I) || ID == Intr::LaneId ||
                     ID == Intr::SubgroupId || Space == AS::Local ||
                     Space == AS::Generic || isa<MemTransferInst>(I);
    PerSample |= needsSampleShading(I, ID);
  }

  if (Info.Stage == Stage::Compute) {
    Info.WorkgroupSize = getWorkgroupSize(F).value_or(Info.WorkgroupSize);
    Info.AllowMergingWorkgroups = ST.isValhall() && !UsesWorkgroup;
  } else if (Info.Stage == Stage::Fragment) {
    Info.EarlyFragmentTests |= F.hasFnAttribute(Attr::EarlyFragmentTests);
    Info.SampleShading |= PerSample || F.hasFnAttribute(Attr::SampleShading);
  }
}

/// Consumers go first, so that each producer sees what is left of its uses.
static void lowerProgram(Shader &S) {
  Stage Kind = S.Info.Stage;
  if (Kind == Stage::Vertex)
    lowerVertexOutputs(S);
  if (Kind == Stage::Fragment) {
    reuseQuadOperations(S.F);
    lowerDiscards(S);
  }
  if (Kind == Stage::Fragment || Kind == Stage::Blend)
    lowerFragmentOutputs(S);
  if (Kind == Stage::Fragment)
    lowerAttachments(S);
  separateDescriptors(S);
  lowerTextures(S);
  lowerImages(S);
  if (Kind == Stage::Vertex || Kind == Stage::Fragment)
    lowerInputs(S);
  lowerSubgroups(S);
  lowerSystemValues(S);
}

/// The programs of a vertex shader read one set of uniforms.
static void shareUniforms(ProgramInfo &To, const ProgramInfo &From) {
  To.Buffers = From.Buffers;
  To.SystemValues = From.SystemValues;
}

static void lowerEntryPoint(Function &F, const MaliTargetMachine &TM) {
  const MaliSubtarget &ST = *TM.getSubtargetImpl(F);
  ProgramInfo Info = readProgramInfo(F);
  EliminateUnreachableBlocks(F);
  if (!checkResources(F, ST, Info))
    return;

  SmallVector<VertexProgram, 3> Programs = {{&F, Variant::Main}};
  if (Info.Stage == Stage::Vertex)
    Programs = splitVertexShader(F, ST);
  SmallVector<ProgramInfo, 1> Records;
  for (auto [Program, Part, IsGeneral] : Programs) {
    ProgramInfo &Record = Records.emplace_back(Info);
    Record.Name = Program->getName();
    Record.Variant = Part;
    if (Program != &F)
      Record.Parent = F.getName();
    recordProperties(*Program, ST, Record);
    Shader S(*Program, TM, Record);
    lowerProgram(S);
    if (IsGeneral)
      Record.Variant = Variant::AnyInterpolation;
    shareUniforms(Info, Record);
  }
  for (auto [Program, Record] : zip(Programs, Records)) {
    shareUniforms(Record, Info);
    writeProgramInfo(*Program.F, Record);
  }
}

bool MaliLowerStages::runOnModule(Module &M) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<MaliTargetMachine>();
  SmallVector<Function *, 4> EntryPoints;
  for (Function &F : M)
    if (!F.isDeclaration() && getStage(F))
      EntryPoints.push_back(&F);
  for (Function *F : EntryPoints)
    lowerEntryPoint(*F, TM);
  return !EntryPoints.empty();
}
