//===-- MaliTargetMachine.cpp - The Mali target machine -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The whole pipeline. LLVM's default one is for CPUs: it duplicates and merges
// tails, which changes where lanes meet, and most of it finds nothing to do in
// a shader. So the passes here are chosen one by one.
//
//===----------------------------------------------------------------------===//

#include "MaliTargetMachine.h"
#include "Bifrost/BifrostPasses.h"
#include "Graphics/GraphicsPasses.h"
#include "MCTargetDesc/MaliMCTargetDesc.h"
#include "Mali.h"
#include "MaliDataLayout.h"
#include "MaliMachineFunctionInfo.h"
#include "MaliTargetTransformInfo.h"
#include "TargetInfo/MaliCores.h"
#include "TargetInfo/MaliTargetInfo.h"
#include "Transforms/TransformsPasses.h"
#include "Valhall/ValhallPasses.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Utils.h"

using namespace llvm;

extern "C" LLVM_ABI LLVM_EXTERNAL_VISIBILITY void LLVMInitializeMaliTarget() {
  RegisterTargetMachine<MaliTargetMachine> X(getTheMaliTarget());
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeMaliAsmPrinterPass(Registry);
  initializeMaliDAGToDAGISelLegacyPass(Registry);
  initializeMaliSharedUniformsPass(Registry);
#define MALI_PASS(NAME) initialize##NAME##Pass(Registry);
#include "MaliPasses.def"
  initializeMaliBifrostPasses(Registry);
  initializeMaliGraphicsPasses(Registry);
  initializeMaliTransformsPasses(Registry);
  initializeMaliValhallPasses(Registry);
}

namespace {

/// There is no linker, so constants follow the code that reads them.
class MaliTargetObjectFile : public TargetLoweringObjectFileELF {
  MCSection *SelectSectionForGlobal(const GlobalObject *, SectionKind,
                                    const TargetMachine &) const override {
    return getTextSection();
  }
  MCSection *getExplicitSectionGlobal(const GlobalObject *, SectionKind,
                                      const TargetMachine &) const override {
    return getTextSection();
  }
};

class MaliPassConfig : public TargetPassConfig {
public:
  MaliPassConfig(MaliTargetMachine &TM, PassManagerBase &PM)
      : TargetPassConfig(TM, PM) {}

  void addIRPasses() override;
  void addCodeGenPrepare() override {}
  void addISelPrepare() override;
  bool addInstSelector() override;
  void addMachinePasses() override;

private:
  bool isOptimizing() const { return getOptLevel() != CodeGenOptLevel::None; }
  auto getAdder() {
    return [this](Pass *P) { addPass(P); };
  }
};

} // namespace

static StringRef getKnownCore(StringRef CPU) {
  auto Core = Mali::lookupCore(CPU);
  if (Core)
    return Core->Name;
  consumeError(Core.takeError());
  return CPU == "help" ? CPU : StringRef(Mali::DefaultCore);
}

// -march=mali leaves the module's triple alone, and LLVM would take the object
// format and the library calls from it.
MaliTargetMachine::MaliTargetMachine(const Target &T, const Triple &,
                                     StringRef CPU, StringRef FS,
                                     const TargetOptions &Options,
                                     std::optional<Reloc::Model>,
                                     std::optional<CodeModel::Model>,
                                     CodeGenOptLevel OL, bool)
    : CodeGenTargetMachineImpl(
          T, Mali::DataLayoutString, Triple("mali-unknown-unknown"),
          getKnownCore(CPU), FS, Options, Reloc::Static, CodeModel::Small, OL),
      ObjectFile(std::make_unique<MaliTargetObjectFile>()),
      Subtarget(TargetTriple, TargetCPU, FS, *this) {
  if (Error E = Mali::lookupCore(CPU).takeError())
    CoreError = toString(std::move(E));
  initAsmInfo();
}

MaliTargetMachine::~MaliTargetMachine() = default;

TargetPassConfig *MaliTargetMachine::createPassConfig(PassManagerBase &PM) {
  return new MaliPassConfig(*this, PM);
}

void MaliTargetMachine::registerPassBuilderCallbacks(PassBuilder &PB) {
  Mali::registerTransformsPasses(PB, *this);
}

TargetTransformInfo
MaliTargetMachine::getTargetTransformInfo(const Function &F) const {
  return TargetTransformInfo(std::make_unique<MaliTTIImpl>(this, F));
}

MachineFunctionInfo *MaliTargetMachine::createMachineFunctionInfo(
    BumpPtrAllocator &Allocator, const Function &F,
    const TargetSubtargetInfo *) const {
  return MaliMachineFunctionInfo::create<MaliMachineFunctionInfo>(Allocator, F,
                                                                  &Subtarget);
}

void MaliPassConfig::addIRPasses() {
  Mali::addEntryPointPasses(getAdder(), getOptLevel());
  Mali::addGraphicsIRPasses(getAdder());
  Mali::addExpansionPasses(getAdder());
  if (isOptimizing()) {
    addPass(createScopedNoAliasAAWrapperPass());
    addPass(createBasicAAWrapperPass());
    addPass(createLowerSwitchPass());
    addPass(createMaliIfConversionPass());
    addPass(createEarlyCSEPass());
  }
  // Dead code has gone by now, and so is not refused.
  Mali::addSelectionGuardPasses(getAdder());
  if (isOptimizing()) {
    addPass(createMaliShareAddressesPass());
    addPass(createMaliMergeAccessesPass());
  }
}

void MaliPassConfig::addISelPrepare() {
  // With one back edge, lanes that finish an iteration early wait for the rest.
  addPass(createLoopSimplifyPass());
}

bool MaliPassConfig::addInstSelector() {
  addPass(createMaliISelDag(getTM<MaliTargetMachine>(), getOptLevel()));
  return false;
}

void MaliPassConfig::addMachinePasses() {
  // SSA form.
  addPass(&UnreachableMachineBlockElimID);
  Mali::addGraphicsSSAPasses(getAdder());
  if (isOptimizing())
    addPass(createMaliPushUBOPass());
  addPass(createMaliLowerUBOPass());
  addPass(createMaliFoldOperandsPass());
  if (isOptimizing() && Mali::isBifrost(*TM->getMCSubtargetInfo()))
    addPass(createBifrostFoldCarriesPass());
  addPass(createMaliLegalizeFAUPass());
  // The allocator measures distances in the order of the blocks.
  addPass(createMaliBlockOrderPass());
  addPass(createMaliSpillEarlyPass());
  addPass(createMaliSchedulePass());

  // Even -O0 uses the greedy allocator, which knows about parts of tuples.
  addPass(&DetectDeadLanesID);
  addPass(&ProcessImplicitDefsID);
  addPass(&LiveVariablesID);
  addPass(&MachineLoopInfoID);
  addPass(&PHIEliminationID);
  addPass(&TwoAddressInstructionPassID);
  addPass(&RegisterCoalescerID);
  addPass(&RenameIndependentSubregsID);
  addPass(createGreedyRegisterAllocator());
  addPass(&VirtRegRewriterID);
  addPass(&StackSlotColoringID);
  addPass(createMaliLowerSpillsPass());
  addPass(&ExpandPostRAPseudosID);
  if (isOptimizing())
    addPass(createMaliLateCleanupPass());
  addPass(createMaliBlockOrderPass());
  addPass(createMaliRecordRegistersPass());

  // Nothing may move or vanish once the waits are placed.
  if (Mali::isValhall(*TM->getMCSubtargetInfo()))
    Mali::addValhallPreEmitPasses(getAdder(), getOptLevel());
  else
    Mali::addBifrostPreEmitPasses(getAdder(), getOptLevel());
}
