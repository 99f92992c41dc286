//===-- MaliLowerStages.cpp - Lower the intrinsics of stages --------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Replaces the llvm.mali.* intrinsics of each program by the instructions
// of its core, and records what the driver must know of the result. Expects
// that calls are inlined and intrinsics checked. Leaves ubo.load and the
// arithmetic intrinsics.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "MaliShader.h"
#include "MaliSubtarget.h"
#include "Transforms/Utils/MaliRefusal.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::Mali;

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
    Info.ReadsDepth |= ID == Intr::LoadTileDepth;
    Info.ReadsStencil |= ID == Intr::LoadTileStencil;
  }

  if (Info.Stage == Stage::Compute) {
    Info.WorkgroupSize = getWorkgroupSize(F).value_or(Info.WorkgroupSize);
    Info.AllowMergingWorkgroups = ST.isValhall() && !UsesWorkgroup;
    // The smaller workgroups are pieces of the grid.
    Info.NonUniformWorkgroups =
        F.getFnAttribute(Attr::UniformWorkgroups).getValueAsString() ==
            "false" &&
        !ST.hasWholeGrid();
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

/// No two sections run at once, so one can take the variables of those before.
static void reuseVariables(ArrayRef<AllocaInst *> Added,
                           SmallVectorImpl<AllocaInst *> &Earlier) {
  SmallVector<AllocaInst *> Free(Earlier.begin(), Earlier.end());
  for (AllocaInst *Variable : Added) {
    auto *Twin = find_if(Free, [&](const AllocaInst *Other) {
      return Other->isIdenticalTo(Variable);
    });
    if (Twin == Free.end()) {
      Earlier.push_back(Variable);
      continue;
    }
    Variable->replaceAllUsesWith(*Twin);
    Variable->eraseFromParent();
    Free.erase(Twin);
  }
}

/// Lowers each section that a unified vertex program calls, and inlines it.
static void lowerSections(Function &F, ProgramInfo &Record,
                          const MaliSubtarget &ST,
                          FunctionAnalysisManager &FAM) {
  SmallVector<CallInst *, 3> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->hasFnAttr(Attr::Section))
      Calls.push_back(Call);
  Shader Guards(F, ST, FAM, Record, Variant::Main);
  lowerSystemValues(Guards);
  SmallVector<AllocaInst *> Variables;
  for (CallInst *Call : Calls) {
    Function &Section = *Call->getCalledFunction();
    bool IsVarying = Call->getFnAttr(Attr::Section).getValueAsString() ==
                     getName(Variant::Varying);
    recordProperties(Section, ST, Record);
    Shader S(Section, ST, FAM, Record,
             IsVarying ? Variant::Varying : Variant::Position);
    lowerProgram(S);
    InlineFunctionInfo Inlined;
    InlineResult Result =
        InlineFunction(*Call, Inlined, /*MergeAttributes=*/false,
                       /*CalleeAAR=*/nullptr, /*InsertLifetime=*/false);
    if (!Result.isSuccess())
      return refuse(F, Twine("a part of the shader cannot be inlined: ") +
                           Result.getFailureReason());
    reuseVariables(Inlined.StaticAllocas, Variables);
    FAM.clear(Section, Section.getName());
    Section.eraseFromParent();
  }
}

/// The programs of a shader read one set of system values, to which each adds.
static void lowerShader(ArrayRef<Function *> Programs,
                        MutableArrayRef<ProgramInfo> Records,
                        const MaliSubtarget &ST, FunctionAnalysisManager &FAM) {
  for (auto [Index, F, Record] : enumerate(Programs, Records)) {
    if (Index)
      Record.takeUniforms(Records[Index - 1]);
    if (Record.Stage == Stage::Vertex && ST.hasUnifiedVertex()) {
      lowerSections(*F, Record, ST, FAM);
      continue;
    }
    recordProperties(*F, ST, Record);
    // A program for any interpolation stands in for the one with the varyings.
    Variant Part = Record.Variant;
    if (Part == Variant::AnyInterpolation)
      Part = Records[0].Variant == Variant::Main ? Variant::Main
                                                 : Variant::Varying;
    Shader S(*F, ST, FAM, Record, Part);
    lowerProgram(S);
  }
  for (auto [F, Record] : zip(Programs, Records)) {
    Record.takeUniforms(Records.back());
    writeProgramInfo(*F, Record);
  }
}

PreservedAnalyses MaliLowerStagesPass::run(Module &M,
                                           ModuleAnalysisManager &MAM) {
  // This has work to do only when the pass is run alone.
  MaliSplitShadersPass(ST).run(M, MAM);

  SmallVector<Function *, 4> Programs;
  SmallVector<ProgramInfo, 1> Records;
  for (Function &F : M) {
    if (F.hasFnAttribute(Attr::IsProgram) && !F.isDeclaration()) {
      Programs.push_back(&F);
      Records.push_back(readProgramInfo(F));
    }
  }

  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  for (size_t First = 0, End = 0; First != Programs.size(); First = End) {
    while (End != Programs.size() &&
           Records[End].entry() == Records[First].entry())
      ++End;
    lowerShader(ArrayRef(Programs).slice(First, End - First),
                MutableArrayRef(Records).slice(First, End - First), ST, FAM);
  }
  return preserveUnless(!Programs.empty());
}
