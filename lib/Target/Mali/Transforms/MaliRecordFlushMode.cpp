//===-- MaliRecordFlushMode.cpp - Denormal modes --------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns a function's denormal-fp-math attributes into the flush mode of its
// program. The hardware flushes float alone, or float and half. On Bifrost only
// the latter is known to work, so there a function that asks for the former
// and computes with half keeps all its subnormals, which LLVM permits.
//
//===----------------------------------------------------------------------===//

#include "MaliSubtarget.h"
#include "MaliTransforms.h"
#include "Utils/MaliMetadata.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::Mali;

static bool usesHalf(const Instruction &I) {
  auto IsHalf = [](const Value *V) {
    return V->getType()->getScalarType()->isHalfTy();
  };
  return IsHalf(&I) || any_of(I.operand_values(), IsHalf);
}

bool Mali::recordFlushMode(Function &F, const MaliSubtarget &ST) {
  auto Flushes = [&](const fltSemantics &Format) {
    return F.getDenormalMode(Format) == DenormalMode::getPreserveSign();
  };
  if (!Flushes(APFloat::IEEEsingle()))
    return false;
  FlushMode Mode =
      Flushes(APFloat::IEEEhalf()) ? FlushMode::All : FlushMode::F32;
  if (Mode == FlushMode::F32 && ST.isBifrost() &&
      any_of(instructions(F), usesHalf))
    return false;

  ProgramInfo Info = readProgramInfo(F);
  Info.Flush = std::max(Info.Flush, Mode);
  writeProgramInfo(F, Info);
  return true;
}
