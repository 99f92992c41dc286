//===-- MaliUniformity.h - Which values a warp shares -----------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_GRAPHICS_MALIUNIFORMITY_H
#define LLVM_LIB_TARGET_MALI_GRAPHICS_MALIUNIFORMITY_H

#include "MaliShader.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm::Mali {

/// LLVM's analysis of a shader as it stands, with those that it rests on.
class Uniformity {
public:
  explicit Uniformity(Shader &S) {
    Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
    Analyses.registerPass([] { return DominatorTreeAnalysis(); });
    Analyses.registerPass([] { return CycleAnalysis(); });
    Analyses.registerPass([] { return UniformityInfoAnalysis(); });
    Analyses.registerPass([&] { return S.TM.getTargetIRAnalysis(); });
    Info = &Analyses.getResult<UniformityInfoAnalysis>(S.F);
    Cycles = &Analyses.getResult<CycleAnalysis>(S.F);
  }

  bool isDivergent(const Use &U) const { return Info->isDivergentUse(U); }
  const CycleInfo &cycles() const { return *Cycles; }

private:
  FunctionAnalysisManager Analyses;
  const UniformityInfo *Info;
  const CycleInfo *Cycles;
};

} // namespace llvm::Mali

#endif // LLVM_LIB_TARGET_MALI_GRAPHICS_MALIUNIFORMITY_H
