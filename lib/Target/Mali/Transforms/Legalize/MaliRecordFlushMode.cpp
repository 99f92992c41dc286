//===-- MaliRecordFlushMode.cpp - Denormal modes --------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns a function's denormal-fp-math attributes into the flush mode of its
// program. The hardware flushes float alone, or float and half.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "Utils/MaliMetadata.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace llvm::Mali;

PreservedAnalyses MaliRecordFlushModePass::run(Function &F,
                                               FunctionAnalysisManager &) {
  auto Flushes = [&](const fltSemantics &Format) {
    return F.getDenormalMode(Format) == DenormalMode::getPreserveSign();
  };
  if (!Flushes(APFloat::IEEEsingle()))
    return PreservedAnalyses::all();
  FlushMode Mode =
      Flushes(APFloat::IEEEhalf()) ? FlushMode::All : FlushMode::F32;

  ProgramInfo Info = readProgramInfo(F);
  Info.Flush = std::max(Info.Flush, Mode);
  writeProgramInfo(F, Info);
  return PreservedAnalyses::none();
}
