//===-- MaliRules.h - Rewriting by rules ------------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_TRANSFORMS_OPTIMIZE_MALIRULES_H
#define LLVM_LIB_TARGET_MALI_TRANSFORMS_OPTIMIZE_MALIRULES_H

#include "Utils/MaliShaderBuilder.h"
#include "llvm/IR/PassManager.h"

namespace llvm::Mali {

/// Builds a better form of \p I, and returns it or null. \p B inserts before
/// \p I, with its flags and its precision.
using RuleSet = Value *(*)(Instruction & I, ShaderBuilder &B);

/// Visits each instruction after its operands: applies \p Rules, also to what
/// they build, and shares equal instructions. The control-flow graph stays.
void applyRules(Function &F, FunctionAnalysisManager &FAM, RuleSet Rules);

} // namespace llvm::Mali

#endif // LLVM_LIB_TARGET_MALI_TRANSFORMS_OPTIMIZE_MALIRULES_H
