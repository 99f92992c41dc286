//===-- Optimizer.cpp - The IR passes -------------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's default pipeline takes several times as long as all the rest on a
// typical shader. The SPIR-V reader's output is inlined, scalar and in SSA
// form already. It gets LLVM's passes only if it branches or accesses memory,
// and the loop passes only if it loops.
//
//===----------------------------------------------------------------------===//

#include "Optimizer.h"
#include "Utils/MaliIntrinsics.h"
#include "Utils/MaliUndefined.h"
#include "mali/SPIRV/Optimize.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace mali;

static constexpr StringLiteral LoopPasses =
    "simplifycfg,"
    "loop-mssa(loop-rotate,licm),"
    "loop(indvars,loop-deletion,loop-unroll-full)";

/// InstCombine gains under 1% on the corpus. Sinking common instructions would
/// turn constant handles and uniform offsets into phis.
static constexpr StringLiteral ShaderPasses =
    "early-cse,simplifycfg<hoist-common-insts>";

/// These keep LLVM's passes from assuming what does not hold on a GPU.
static constexpr StringLiteral Safeguards =
    "mali-robust-access,mali-limit-noalias,mali-pin-loops";

/// Generic pointers resolve once calls are inlined and variables promoted.
static constexpr StringLiteral KernelInlining =
    "mali-lower-convergence,cgscc(inline,function(sroa)),function(infer-"
    "address-spaces)";

/// LLVM's loop passes take time with the square of a function's size, or worse.
/// A kernel of more instructions gets only the linear passes below.
static constexpr unsigned MaxFullyOptimized = 16000;
static constexpr StringLiteral HugeMark = "mali-huge";
static constexpr StringLiteral HugeKernelPasses =
    "early-cse,instcombine<no-verify-fixpoint>,simplifycfg";

/// The function that a pass is about to work on, if it is within one.
static const Function *getFunction(const Any &Unit) {
  if (const auto *L = any_cast<const Loop *>(&Unit))
    return (*L)->getHeader()->getParent();
  const auto *F = any_cast<const Function *>(&Unit);
  return F ? *F : nullptr;
}

/// Value ranges and ScalarEvolution follow each phi of a loop through its
/// blocks.
static bool isHuge(const Function &F) {
  constexpr uint64_t MaxPhisTimesBlocks = 1 << 15;
  uint64_t Blocks = F.size();
  return F.getInstructionCount() > MaxFullyOptimized ||
         any_of(F, [&](const BasicBlock &Block) {
           return range_size(Block.phis()) * Blocks > MaxPhisTimesBlocks;
         });
}

/// SimplifyCFG visits every operand of a block's phis for each edge to it.
static bool hasDensePhis(const Function &F) {
  constexpr uint64_t MaxVisits = 1 << 23;
  return any_of(F, [](const BasicBlock &Block) {
    uint64_t Edges = pred_size(&Block);
    return range_size(Block.phis()) * Edges * Edges > MaxVisits;
  });
}

static bool isStraightArithmetic(const Function &F) {
  return F.size() == 1 &&
         none_of(instructions(F), IsaPred<LoadInst, StoreInst>);
}

static bool hasLoop(const Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  return !BackEdges.empty();
}

namespace {

class PassPipeline final : public Optimizer {
public:
  explicit PassPipeline(TargetMachine &TM)
      : Builder(&TM, tuning(), std::nullopt, &Callbacks) {
    Callbacks.registerShouldRunOptionalPassCallback(
        [](StringRef Pass, Any Unit) {
          const Function *F = getFunction(Unit);
          return !F || !(F->hasFnAttribute(HugeMark) ||
                         (Pass == "SimplifyCFGPass" && hasDensePhis(*F)));
        });
    // There is no C library whose calls passes could recognise or create.
    TargetLibraryInfoImpl Library(TM.getTargetTriple());
    Library.disableAllFunctions();
    Functions.registerPass([&] { return TargetLibraryAnalysis(Library); });
    Builder.registerModuleAnalyses(Modules);
    Builder.registerCGSCCAnalyses(SCCs);
    Builder.registerFunctionAnalyses(Functions);
    Builder.registerLoopAnalyses(Loops);
    Builder.crossRegisterProxies(Loops, Functions, SCCs, Modules);
  }

  Error configure(const CompilerConfig &Options) {
    if (Options.Passes) {
      ForAll = *Options.Passes;
      ModulePassManager Trial;
      return ForAll->empty() ? Error::success()
                             : Builder.parsePassPipeline(Trial, *ForAll);
    }
    if (Options.OptLevel == 0) {
      ForAll = "";
      return Error::success();
    }
    Level = Options.OptLevel == 1   ? OptimizationLevel::O1
            : Options.OptLevel == 2 ? OptimizationLevel::O2
                                    : OptimizationLevel::O3;
    cantFail(Builder.parsePassPipeline(ForSafety, Safeguards));
    cantFail(Builder.parsePassPipeline(ForArrays, "sroa"));
    cantFail(Builder.parsePassPipeline(ForLoops, LoopPasses));
    cantFail(Builder.parsePassPipeline(ForShaders, ShaderPasses));
    return Error::success();
  }

  void run(Module &M, bool IsShader) override {
    if (ForAll)
      runOnce(M, *ForAll);
    else if (IsShader)
      runOnShaders(M);
    else
      runOnKernels(M);
    Loops.clear();
    Functions.clear();
    SCCs.clear();
    Modules.clear();
  }

private:
  static PipelineTuningOptions tuning() {
    PipelineTuningOptions Tuning;
    Tuning.LoopVectorization = false;
    Tuning.LoopInterleaving = false;
    // This pairs up 16-bit arithmetic.
    Tuning.SLPVectorization = true;
    return Tuning;
  }

  /// Some module passes, the inliner among them, cannot run a second time.
  void runOnce(Module &M, StringRef Text) {
    if (Text.empty())
      return;
    ModulePassManager Passes;
    cantFail(Builder.parsePassPipeline(Passes, Text));
    Passes.run(M, Modules);
  }

  void runOnKernels(Module &M) {
    // The backend reports those that are wrong.
    for (Function &F : M)
      if (Mali::getIntrinsic(F) != Mali::Intr::None)
        consumeError(Mali::verifyIntrinsicDeclaration(F));
    runOnce(M, KernelInlining);
    for (Function &F : M) {
      if (!F.isDeclaration())
        ForSafety.run(F, Functions);
      if (!isHuge(F))
        continue;
      FunctionPassManager Passes;
      cantFail(Builder.parsePassPipeline(Passes, HugeKernelPasses));
      Passes.run(F, Functions);
      F.addFnAttr(HugeMark);
    }
    Builder.buildPerModuleDefaultPipeline(Level).run(M, Modules);
    for (Function &F : M)
      F.removeFnAttr(HugeMark);
  }

  void runOnShaders(Module &M) {
    for (Function &F : M) {
      if (F.isDeclaration())
        continue;
      ForSafety.run(F, Functions);
      if (!isStraightArithmetic(F)) {
        spirv::simplifyShader(F);
        if (hasLoop(F) && !isHuge(F))
          ForLoops.run(F, Functions);
        // Unrolling has made the indices of private arrays constant. A read of
        // an element that is not set must not prove its path dead.
        ForArrays.run(F, Functions);
        Mali::zeroUndefinedOperands(F);
        ForShaders.run(F, Functions);
        Functions.clear();
      }
      spirv::finishShader(F);
    }
  }

  PassInstrumentationCallbacks Callbacks;
  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager SCCs;
  ModuleAnalysisManager Modules;
  std::optional<std::string> ForAll;
  OptimizationLevel Level;
  FunctionPassManager ForSafety, ForArrays, ForLoops, ForShaders;
};

} // namespace

Expected<std::unique_ptr<Optimizer>>
Optimizer::create(TargetMachine &TM, const CompilerConfig &Options) {
  auto Pipeline = std::make_unique<PassPipeline>(TM);
  if (Error E = Pipeline->configure(Options))
    return std::move(E);
  return Pipeline;
}
