//===-- MaliTargetTransformInfo.cpp - Mali costs for IR passes ------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliTargetTransformInfo.h"
#include "Transforms/Utils/MaliMachineOp.h"
#include "Utils/MaliSourceLoops.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace llvm::Mali;

static InstructionUniformity getUniformity(const CallBase &Call) {
  switch (getCalledIntrinsic(&Call)) {
  case Intr::Ballot:
  case Intr::Any:
  case Intr::All:
  case Intr::AllEqual:
  case Intr::BroadcastFirst:
  case Intr::Pin:
    return InstructionUniformity::AlwaysUniform;
  // Whoever relies on these two must keep workgroups from sharing a warp.
  case Intr::WorkgroupId:
  case Intr::SubgroupId:
  case Intr::WorkgroupSize:
  case Intr::EnqueuedSize:
  case Intr::GlobalSize:
  case Intr::NumWorkgroups:
  case Intr::NumSubgroups:
  case Intr::SubgroupSize:
  case Intr::GlobalOffset:
  case Intr::WorkDim:
  case Intr::BaseVertex:
  case Intr::BaseInstance:
  case Intr::DrawId:
  case Intr::AnyDivisor:
  case Intr::UboLoad:
  case Intr::SystemValue:
  case Intr::BufferAddress:
  case Intr::BufferSize:
  case Intr::TextureSize:
  case Intr::TextureLevels:
  case Intr::TextureSamples:
  case Intr::ImageSize:
  case Intr::ImageSamples:
  case Intr::FloatToSigned:
  case Intr::FloatToUnsigned:
  case Intr::SignedToFloat:
  case Intr::UnsignedToFloat:
  case Intr::FloatToHalf:
  case Intr::QuantizeToHalf:
  case Intr::SignedDot4:
  case Intr::UnsignedDot4:
  case Intr::MixedDot4:
    return InstructionUniformity::Default;
  default:
    break;
  }
  const InstrDesc *Desc = getCalledInstruction(Call);
  bool Computes = Desc ? !Desc->isMessage() && !Call.isConvergent()
                       : Call.getIntrinsicID() != Intrinsic::not_intrinsic;
  return Computes ? InstructionUniformity::Default
                  : InstructionUniformity::NeverUniform;
}

InstructionUniformity
MaliTTIImpl::getInstructionUniformity(const Value *V) const {
  if (const auto *Call = dyn_cast<CallBase>(V))
    return getUniformity(*Call);
  bool Varies = isa<AtomicRMWInst, AtomicCmpXchgInst>(V);
  if (const auto *Load = dyn_cast<LoadInst>(V))
    Varies = !Load->isSimple() || is_contained({AS::Private, AS::Generic},
                                               Load->getPointerAddressSpace());
  else if (const auto *Arg = dyn_cast<Argument>(V))
    Varies = !isEntryPoint(*Arg->getParent());
  return Varies ? InstructionUniformity::NeverUniform
                : InstructionUniformity::Default;
}

/// The size to which a loop over a private array may be unrolled.
static constexpr unsigned ArrayThreshold = 1000;

/// An array in registers is indexed by comparisons and selects. \returns how
/// many of those in \p L depend only on counters, and so vanish by unrolling.
static unsigned countIndexing(const Loop &L, ScalarEvolution &SE) {
  unsigned Count = 0;
  for (BasicBlock *BB : L.blocks()) {
    for (Instruction &I : *BB) {
      Value *Operand;
      if (!match(&I, m_ICmp(m_Value(Operand), m_ConstantInt())) ||
          !SE.isSCEVable(Operand->getType()))
        continue;
      const SCEV *Index = SE.getSCEV(Operand);
      if (SE.hasComputableLoopEvolution(Index, &L) &&
          !SCEVExprContains(Index, IsaPred<SCEVUnknown>))
        if (unsigned Selects = count_if(I.users(), IsaPred<SelectInst>))
          Count += 1 + Selects;
    }
  }
  return Count;
}

/// The size to which \p L may be unrolled. That puts a private array in
/// registers, and turns elements of tables, uniforms and vectors into operands.
static unsigned getUnrollThreshold(const Loop &L) {
  unsigned Threshold = 150;
  for (const BasicBlock *BB : L.blocks()) {
    for (const Instruction &I : *BB) {
      if (isa<ExtractElementInst, InsertElementInst>(I) &&
          !L.isLoopInvariant(I.getOperand(I.getNumOperands() - 1)))
        Threshold = 500;
      const Value *Address = getCalledIntrinsic(&I) == Intr::UboLoad
                                 ? I.getOperand(1)
                                 : getLoadStorePointerOperand(&I);
      if (!Address || L.isLoopInvariant(Address))
        continue;
      const Value *Object = getUnderlyingObject(Address);
      if (isa<AllocaInst>(Object))
        return ArrayThreshold;
      const auto *Table = dyn_cast<GlobalVariable>(Object);
      if (isa<CallInst>(I) || (Table && Table->isConstant()))
        Threshold = 500;
    }
  }
  return Threshold;
}

void MaliTTIImpl::getUnrollingPreferences(Loop *L, ScalarEvolution &SE,
                                          TTI::UnrollingPreferences &UP,
                                          OptimizationRemarkEmitter *) const {
  UP.Threshold = getUnrollThreshold(*L);
  // A few selects may be a mere special case of one trip. A longer loop would
  // only be peeled.
  constexpr unsigned LeastIndexing = 6, LongestArray = 16;
  if (unsigned Trips = SE.getSmallConstantMaxTripCount(L);
      Trips && Trips <= LongestArray)
    if (unsigned Indexing = countIndexing(*L, SE); Indexing >= LeastIndexing)
      UP.Threshold = ArrayThreshold + Indexing * Trips;
  UP.Partial = UP.Runtime = false;
}

void MaliTTIImpl::getPeelingPreferences(Loop *L, ScalarEvolution &,
                                        TTI::PeelingPreferences &PP) const {
  // A peeled last trip would run once, for lanes with different trip counts.
  PP.AllowPeeling = findTripBound(L->getBlocks()).empty();
}
