//===-- MaliPipeline.cpp - The order of the passes ------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The optimiser, which `opt` and malic run, and the code generator, which `llc`
// runs. docs/pipeline.md follows a kernel through both.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "MaliTargetMachine.h"
#include "Transforms/Optimize/MaliAdaptors.h"
#include "Transforms/Optimize/MaliTraits.h"
#include "Utils/MaliErrorGuard.h"
#include "Utils/MaliIntrinsics.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Utils.h"

using namespace llvm;
using namespace llvm::Mali;

//===----------------------------------------------------------------------===//
// The optimiser
//===----------------------------------------------------------------------===//

// clang-format off

/// These keep LLVM's passes from assuming what holds only for a single thread.
#define SAFEGUARDS                                                             \
  "mali-split-switches,mali-robust-access,mali-limit-noalias,mali-pin-loops"

/// The few of LLVM's passes that pay on a flat shader. SROA follows unrolling,
/// which makes the indices of private arrays constant. InstCombine would gain
/// under 1%. Propagation splits a branch on `a || b` in two; the threshold
/// joins them again where `b` compares up to four components.
#define SIMPLIFY_SHADER                                                        \
  "mali-if<branches-or-memory>("                                               \
    "mali-canonicalize,"                                                       \
    "mali-if<small-with-loop>("                                                \
      "correlated-propagation,simplifycfg<bonus-inst-threshold=6>,"            \
      "loop-mssa(loop-rotate,licm),"                                           \
      "loop(indvars,loop-deletion,loop-unroll-full),"                          \
      "mali-keep-rolled),"                                                     \
    "sroa,mali-zero-undefined,early-cse,simplifycfg<hoist-common-insts>)"

#define ARITHMETIC                                                             \
  "mali-canonicalize,mali-fragile-sums,mali-fold-constants,mali-contract,"     \
  "mali-narrow-relaxed,mali-regroup,mali-unspeculate"

/// Ahead of LLVM's default pipeline. The safeguards need whole programs, and
/// generic pointers resolve in them. Relaxed operations are narrowed here, as
/// InstCombine would lose their marks. A huge function gets only these passes,
/// whose time is linear.
static constexpr StringLiteral FirstPasses =
    "mali-guard("
      "mali-prepare,mali-lower-builtins,function(mali-split-pairs),"
      "mali-limit-inlining,mali-limit-values,mali-lower-convergence,"
      "cgscc(inline,function(sroa)),mali-propagate-varyings,"
      "function("
        "mali-hold-relaxed,infer-address-spaces,"
        SAFEGUARDS ","
        "mali-if<shader-math>(mali-scalarize," SIMPLIFY_SHADER "),"
        "mali-restore-relaxed,mali-if<relaxed>(" ARITHMETIC "),"
        "mali-if<huge>("
          "early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
          "mali-mark-huge)))";

/// After it.
static constexpr StringLiteral LastPasses =
    "mali-propagate-varyings,function(mali-unmark-huge," ARITHMETIC ")";

/// In its place, where every function is a flat shader.
static constexpr StringLiteral ShortPipeline =
    "mali-guard("
      "mali-prepare,mali-limit-values,mali-propagate-varyings,"
      "function("
        "mali-hold-relaxed," SAFEGUARDS "," SIMPLIFY_SHADER ","
        "mali-restore-relaxed," ARITHMETIC "))";

// clang-format on

namespace {

struct MaliReportProblem : PassInfoMixin<MaliReportProblem> {
  StringRef Problem;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    ErrorGuard Guard(M);
    M.getContext().emitError(Problem);
    return PreservedAnalyses::all();
  }
};

/// `mali-default<On>`. LLVM's default pipeline takes several times as long as
/// all the rest on a typical shader, so flat shaders get a short one instead.
class MaliDefaultPipeline : public PassInfoMixin<MaliDefaultPipeline> {
public:
  MaliDefaultPipeline(PassBuilder &PB, OptimizationLevel Level)
      : PB(PB), Level(Level) {
    cantFail(PB.parsePassPipeline(Short, ShortPipeline));
  }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &MAM) {
    if (all_of(M, [](const Function &F) {
          return F.isDeclaration() || isFlatShader(F);
        }))
      return Short.run(M, MAM);
    return PB.buildPerModuleDefaultPipeline(Level).run(M, MAM);
  }

  static bool isRequired() { return true; }

private:
  PassBuilder &PB;
  OptimizationLevel Level;
  ModulePassManager Short;
};

} // namespace

void MaliTargetMachine::registerPassBuilderCallbacks(PassBuilder &PB) {
  registerPasses(PB, Subtarget);
  registerAdaptors(PB);
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    skipSlowPasses(*PIC);

  auto First = [&PB, this](ModulePassManager &Passes, OptimizationLevel Level) {
    if (!Problem.empty())
      Passes.addPass(MaliReportProblem{{}, Problem});
    cantFail(PB.parsePassPipeline(
        Passes, Level == OptimizationLevel::O0 ? "mali-prepare" : FirstPasses));
  };
  auto Last = [&PB](ModulePassManager &Passes, OptimizationLevel Level,
                    auto...) {
    if (Level != OptimizationLevel::O0)
      cantFail(PB.parsePassPipeline(Passes, LastPasses));
  };
  PB.registerPipelineStartEPCallback(First);
  // The second half of ThinLTO has no start of its own.
  PB.registerPipelineEarlySimplificationEPCallback(
      [First](ModulePassManager &Passes, OptimizationLevel Level,
              ThinOrFullLTOPhase Phase) {
        if (Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
          First(Passes, Level);
      });
  PB.registerOptimizerLastEPCallback(Last);
  PB.registerFullLinkTimeOptimizationEarlyEPCallback(First);
  PB.registerFullLinkTimeOptimizationLastEPCallback(Last);

  PB.registerPipelineParsingCallback(
      [&PB](StringRef Name, ModulePassManager &Passes,
            ArrayRef<PassBuilder::PipelineElement>) {
        auto Level = StringSwitch<std::optional<OptimizationLevel>>(Name)
                         .Case("mali-default<O0>", OptimizationLevel::O0)
                         .Case("mali-default<O1>", OptimizationLevel::O1)
                         .Case("mali-default<O2>", OptimizationLevel::O2)
                         .Case("mali-default<O3>", OptimizationLevel::O3)
                         .Default(std::nullopt);
        if (Level && Level != OptimizationLevel::O0)
          Passes.addPass(MaliDefaultPipeline(PB, *Level));
        return Level.has_value();
      });
}

//===----------------------------------------------------------------------===//
// The code generator
//
// LLVM's default pipeline is for CPUs. It duplicates and merges tails, which
// changes where lanes meet, and most of it finds nothing to do in a shader. So
// the passes here are chosen one by one.
//===----------------------------------------------------------------------===//

namespace {

class MaliPassConfig : public TargetPassConfig {
public:
  MaliPassConfig(MaliTargetMachine &TM, PassManagerBase &PM)
      : TargetPassConfig(TM, PM), ST(TM.getSubtarget()),
        Optimizes(getOptLevel() != CodeGenOptLevel::None) {}

  void addIRPasses() override;
  void addCodeGenPrepare() override {}
  void addISelPrepare() override;
  bool addInstSelector() override;
  void addMachinePasses() override;

private:
  const MaliSubtarget &ST;
  bool Optimizes;
};

} // namespace

TargetPassConfig *MaliTargetMachine::createPassConfig(PassManagerBase &PM) {
  return new MaliPassConfig(*this, PM);
}

void MaliPassConfig::addIRPasses() {
  // These leave only entry points, without calls, arguments, generic accesses,
  // or globals other than plain constants.
  addPass(&MaliStripAnnotationsID);
  addPass(&MaliLowerConvergenceID);
  addPass(&MaliInlineID);
  addPass(&MaliCheckIntrinsicsID);
  addPass(&MaliLimitValuesID);
  addPass(&MaliLowerBuiltinsID);
  addPass(&MaliRobustAccessID);
  addPass(&MaliLowerArgumentsID);
  addPass(&MaliLowerCLImagesID);
  addPass(&MaliLowerPrivateGlobalsID);
  if (Optimizes) {
    // The passes above leave values in stack slots, which would also hide the
    // origin of generic pointers.
    addPass(createSROAPass(/*PreserveCFG=*/true));
    addPass(createInferAddressSpacesPass(AS::Generic));
  }
  addPass(&MaliExtendLocksID);
  addPass(&MaliExpandVectorsID);
  addPass(&MaliExpandMemoryID);
  addPass(&MaliLowerGenericPointersID);
  if (Optimizes)
    addPass(&MaliSelectTablesID);
  addPass(&MaliLowerGlobalsID);

  // From entry points to programs, and from intrinsics to messages.
  addPass(&MaliPackVaryingsID);
  addPass(&MaliSplitShadersID);
  addPass(&MaliLowerStagesID);

  // Operations without an instruction. Each pass may build some that only the
  // later ones expand.
  addPass(&MaliRecordFlushModeID);
  addPass(&MaliExpandAtomicsID);
  addPass(&MaliExpandIntrinsicsID);
  addPass(&MaliExpandMathID);
  addPass(&MaliSoftenFloatsID);
  addPass(&MaliExpandIntegerDivisionID);
  addPass(&MaliExpandFloatDivisionID);
  if (Optimizes) {
    addPass(createLowerSwitchPass());
    addPass(&MaliIfConversionID);
    addPass(&MaliCleanUpID);
  }

  // Dead code has gone by now, and so is not refused.
  addPass(&MaliResolvePinsID);
  addPass(&MaliRejectUnsupportedID);
  addPass(&MaliSplitBlocksID);
  if (Optimizes) {
    addPass(&MaliShareAddressesID);
    addPass(&MaliMergeAccessesID);
    // These see which values share a register, now that loads are merged.
    addPass(&MaliFormDotsID);
    addPass(&MaliPairHalvesID);
    addPass(&MaliStepAddressesID);
    addPass(&MaliPreambleID);
    if (ST.hasWordScratch())
      addPass(&MaliMarkUniformScratchID);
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
  addPass(&MaliFuseVarTexID);
  // Second, so that it can preload what the first has fused.
  if (ST.hasMessagePreload())
    addPass(&BifrostMessagePreloadID);
  if (Optimizes)
    addPass(&MaliPushUBOID);
  addPass(&MaliLowerUBOID);
  addPass(&MaliFoldOperandsID);
  if (Optimizes && ST.isBifrost())
    addPass(&BifrostFoldCarriesID);
  if (Optimizes && ST.isValhall())
    addPass(&ValhallWriteHalvesID);
  if (ST.isValhall())
    addPass(&ValhallSpellLiteralsID);
  addPass(&MaliLegalizeFAUID);
  if (Optimizes) {
    addPass(&MaliHoistID);
    addPass(&MaliStoreResultsID);
  }
  // The allocator measures distances in the order of the blocks.
  addPass(&MaliBlockOrderID);
  addPass(&MaliSpillEarlyID);
  addPass(&MaliScheduleID);

  // Even -O0 uses the greedy allocator, which knows about parts of tuples.
  addPass(&DetectDeadLanesID);
  addPass(&ProcessImplicitDefsID);
  addPass(&PHIEliminationID);
  addPass(&TwoAddressInstructionPassID);
  addPass(&MaliRenumberID);
  addPass(&RegisterCoalescerID);
  addPass(&RenameIndependentSubregsID);
  addPass(&MaliRenumberID);
  addPass(createGreedyRegisterAllocator());
  addPass(&VirtRegRewriterID);
  addPass(&MaliShareSlotsID);
  addPass(&MaliLowerSpillsID);
  addPass(&ExpandPostRAPseudosID);
  if (Optimizes)
    addPass(&MaliLateCleanupID);
  addPass(&MaliBlockOrderID);
  addPass(&MaliRecordRegistersID);

  // Nothing may move or vanish once the waits are placed.
  if (ST.isBifrost()) {
    addPass(&BifrostLowerBranchesID);
    addPass(&BifrostClauseSchedulerID);
    addPass(&BifrostClauseHeadersID);
    return;
  }
  addPass(&ValhallExpandID);
  if (Optimizes)
    addPass(&ValhallReuseWeightsID);
  addPass(&ValhallInsertWaitsID);
  addPass(&ValhallPlaceFlowID);
  if (ST.hasDepthPrepass())
    addPass(&ValhallRecordPrepassID);
  if (Optimizes)
    addPass(&ValhallLastUsesID);
}
