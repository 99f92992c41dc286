//===-- TransformsPasses.cpp - The IR transforms as passes ----------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TransformsPasses.h"
#include "MaliSubtarget.h"
#include "MaliTransforms.h"
#include "Utils/MaliIntrinsics.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Threading.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar.h"

using namespace llvm;
using namespace llvm::Mali;

namespace {

using ModuleTransform = bool (*)(Module &);
using FunctionTransform = bool (*)(Function &, const MaliSubtarget &);

template <ModuleTransform Run> struct LegacyModuleTransform : ModulePass {
  static inline char ID = 0;
  LegacyModuleTransform() : ModulePass(ID) {}
  bool runOnModule(Module &M) override { return Run(M); }
};

/// The assembly printer reads debug information before any pass has run.
struct LegacyStripAnnotations : LegacyModuleTransform<stripAnnotations> {
  bool doInitialization(Module &M) override { return stripAnnotations(M); }
  bool runOnModule(Module &) override { return false; }
};

template <FunctionTransform Run> struct LegacyFunctionTransform : FunctionPass {
  static inline char ID = 0;
  LegacyFunctionTransform() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnFunction(Function &F) override {
    const TargetPassConfig &Config = getAnalysis<TargetPassConfig>();
    const TargetMachine &TM = Config.getTM<TargetMachine>();
    return Run(F, TM.getSubtarget<MaliSubtarget>(F));
  }
};

template <typename UnitT>
struct MaliTransformPass : PassInfoMixin<MaliTransformPass<UnitT>> {
  std::function<bool(UnitT &)> Run;

  PreservedAnalyses run(UnitT &Unit, AnalysisManager<UnitT> &) {
    return Run(Unit) ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};

} // namespace

template <typename PassT>
static void registerLegacyPass(PassRegistry &Registry, StringRef Name,
                               StringRef Description) {
  static const PassInfo Info(Description, Name, &PassT::ID,
                             callDefaultCtor<PassT>, /*isCFGOnly=*/false,
                             /*is_analysis=*/false);
  Registry.registerPass(Info);
}

void llvm::initializeMaliTransformsPasses(PassRegistry &Registry) {
  static llvm::once_flag Once;
  llvm::call_once(Once, [&] {
#define MALI_MODULE_TRANSFORM(Name, Run, Description)                          \
  registerLegacyPass<LegacyModuleTransform<Run>>(Registry, Name, Description);
#define MALI_FUNCTION_TRANSFORM(Name, Run, Description)                        \
  registerLegacyPass<LegacyFunctionTransform<Run>>(Registry, Name, Description);
#include "MaliTransforms.def"
  });
}

void Mali::registerTransformsPasses(PassBuilder &PB, const TargetMachine &TM) {
  using Pipeline = ArrayRef<PassBuilder::PipelineElement>;
  PB.registerPipelineParsingCallback(
      [](StringRef Wanted, ModulePassManager &Passes, Pipeline) {
        ModuleTransform Run = StringSwitch<ModuleTransform>(Wanted)
#define MALI_MODULE_TRANSFORM(Name, Run, Description) .Case(Name, Run)
#include "MaliTransforms.def"
                                  .Default(nullptr);
        if (Run)
          Passes.addPass(MaliTransformPass<Module>{{}, Run});
        return Run != nullptr;
      });
  PB.registerPipelineParsingCallback(
      [&TM](StringRef Wanted, FunctionPassManager &Passes, Pipeline) {
        FunctionTransform Run = StringSwitch<FunctionTransform>(Wanted)
#define MALI_FUNCTION_TRANSFORM(Name, Run, Description) .Case(Name, Run)
#include "MaliTransforms.def"
                                    .Default(nullptr);
        auto RunWithSubtarget = [Run, &TM](Function &F) {
          return Run(F, TM.getSubtarget<MaliSubtarget>(F));
        };
        if (Run)
          Passes.addPass(MaliTransformPass<Function>{{}, RunWithSubtarget});
        return Run != nullptr;
      });
}

void Mali::addEntryPointPasses(function_ref<void(Pass *)> Add,
                               CodeGenOptLevel Level) {
  Add(new LegacyStripAnnotations);
  Add(new LegacyModuleTransform<lowerConvergence>);
  Add(new LegacyModuleTransform<inlineAllCalls>);
  Add(new LegacyModuleTransform<checkIntrinsics>);
  Add(new LegacyModuleTransform<limitValues>);
  Add(new LegacyModuleTransform<lowerBuiltins>);
  Add(new LegacyFunctionTransform<guardBufferAccesses>);
  Add(new LegacyModuleTransform<lowerKernelArguments>);
  Add(new LegacyModuleTransform<lowerImageBuiltins>);
  Add(new LegacyModuleTransform<lowerPrivateGlobals>);
  if (Level != CodeGenOptLevel::None) {
    // The passes above leave values in stack slots, which would also hide the
    // origin of generic pointers.
    Add(createSROAPass(/*PreserveCFG=*/true));
    Add(createInferAddressSpacesPass(AS::Generic));
  }
  Add(new LegacyFunctionTransform<extendLocks>);
  Add(new LegacyFunctionTransform<expandVectorIntrinsics>);
  Add(new LegacyFunctionTransform<expandMemoryIntrinsics>);
  Add(new LegacyFunctionTransform<lowerGenericPointers>);
  Add(new LegacyModuleTransform<lowerGlobals>);
}

void Mali::addExpansionPasses(function_ref<void(Pass *)> Add) {
  Add(new LegacyFunctionTransform<recordFlushMode>);
  // Each may build operations that only the later ones expand.
  Add(new LegacyFunctionTransform<expandAtomics>);
  Add(new LegacyFunctionTransform<expandIntrinsics>);
  Add(new LegacyFunctionTransform<expandMath>);
  Add(new LegacyFunctionTransform<softenFloats>);
  Add(new LegacyFunctionTransform<expandIntegerDivision>);
  Add(new LegacyFunctionTransform<expandFloatDivision>);
}

void Mali::addSelectionGuardPasses(function_ref<void(Pass *)> Add) {
  Add(new LegacyFunctionTransform<resolvePins>);
  Add(new LegacyFunctionTransform<rejectUnsupported>);
  Add(new LegacyFunctionTransform<splitLongBlocks>);
}
