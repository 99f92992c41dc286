//===-- MaliTargetTransformInfo.cpp - Mali costs for IR passes ------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliTargetTransformInfo.h"
#include "MaliMachineOp.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::Mali;

InstructionUniformity
MaliTTIImpl::getInstructionUniformity(const Value *V) const {
  bool Varies = isa<AtomicRMWInst, AtomicCmpXchgInst>(V);
  if (const auto *Load = dyn_cast<LoadInst>(V))
    Varies = is_contained({AS::Private, AS::Generic},
                          Load->getPointerAddressSpace());
  else if (const auto *Arg = dyn_cast<Argument>(V))
    Varies = !isEntryPoint(*Arg->getParent());
  else if (isa<CallBase>(V))
    Varies = !is_contained({Intr::UboLoad, Intr::SystemValue,
                            Intr::BufferAddress, Intr::BufferSize},
                           getCalledIntrinsic(V)) &&
             cast<CallBase>(V)->getIntrinsicID() == Intrinsic::not_intrinsic;
  return Varies ? InstructionUniformity::NeverUniform
                : InstructionUniformity::Default;
}

/// Whether \p L indexes a private array, which unrolling can put in registers.
static bool indexesPrivateArray(const Loop &L) {
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB)
      if (const Value *Pointer = getLoadStorePointerOperand(&I))
        if (!L.isLoopInvariant(Pointer) &&
            isa<AllocaInst>(getUnderlyingObject(Pointer)))
          return true;
  return false;
}

void MaliTTIImpl::getUnrollingPreferences(Loop *L, ScalarEvolution &,
                                          TTI::UnrollingPreferences &UP,
                                          OptimizationRemarkEmitter *) const {
  UP.Threshold = indexesPrivateArray(*L) ? 1000 : 150;
  UP.Partial = UP.Runtime = false;
}
