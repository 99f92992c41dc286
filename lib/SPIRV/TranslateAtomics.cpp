//===-- TranslateAtomics.cpp - Atomics and barriers -----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Translator.h"

using namespace llvm;
using namespace mali::spirv;

static AtomicOrdering getOrdering(uint32_t Semantics) {
  if (Semantics & spv::MemorySemanticsSequentiallyConsistentMask)
    return AtomicOrdering::SequentiallyConsistent;
  if (Semantics & spv::MemorySemanticsAcquireReleaseMask)
    return AtomicOrdering::AcquireRelease;
  if (Semantics & spv::MemorySemanticsAcquireMask)
    return AtomicOrdering::Acquire;
  if (Semantics & spv::MemorySemanticsReleaseMask)
    return AtomicOrdering::Release;
  return AtomicOrdering::Monotonic;
}

static SyncScope::ID getScope(LLVMContext &Context, uint32_t Scope) {
  switch (Scope) {
  case spv::ScopeInvocation:
    return SyncScope::SingleThread;
  case spv::ScopeSubgroup:
    return Context.getOrInsertSyncScopeID("subgroup");
  case spv::ScopeWorkgroup:
    return Context.getOrInsertSyncScopeID("workgroup");
  default:
    return SyncScope::System;
  }
}

static std::optional<AtomicRMWInst::BinOp> getOperation(spv::Op Opcode) {
  switch (Opcode) {
  case spv::OpAtomicExchange:
    return AtomicRMWInst::Xchg;
  case spv::OpAtomicIIncrement:
  case spv::OpAtomicIDecrement:
  case spv::OpAtomicIAdd:
    return AtomicRMWInst::Add;
  case spv::OpAtomicISub:
    return AtomicRMWInst::Sub;
  case spv::OpAtomicSMin:
    return AtomicRMWInst::Min;
  case spv::OpAtomicUMin:
    return AtomicRMWInst::UMin;
  case spv::OpAtomicSMax:
    return AtomicRMWInst::Max;
  case spv::OpAtomicUMax:
    return AtomicRMWInst::UMax;
  case spv::OpAtomicAnd:
    return AtomicRMWInst::And;
  case spv::OpAtomicOr:
    return AtomicRMWInst::Or;
  case spv::OpAtomicXor:
    return AtomicRMWInst::Xor;
  case spv::OpAtomicFAddEXT:
    return AtomicRMWInst::FAdd;
  case spv::OpAtomicFMinEXT:
    return AtomicRMWInst::FMin;
  case spv::OpAtomicFMaxEXT:
    return AtomicRMWInst::FMax;
  default:
    return std::nullopt;
  }
}

bool Translator::translateAtomic(Inst I) {
  spv::Op Opcode = I.opcode();
  std::optional<AtomicRMWInst::BinOp> Operation = getOperation(Opcode);
  if (!Operation && Opcode != spv::OpAtomicLoad &&
      Opcode != spv::OpAtomicStore && Opcode != spv::OpAtomicCompareExchange)
    return false;

  ArrayRef<Id> Operands = I.from(Opcode == spv::OpAtomicStore ? 0 : 2);
  Pointer P = pointer(Operands[0]);
  Value *Address = address(P);
  SyncScope::ID Scope = getScope(B.getContext(), constant(Operands[1]));
  AtomicOrdering Ordering = getOrdering(constant(Operands[2]));
  if (failed())
    return true;
  Type *Ty = P.Place.type().Scalar;
  Align Alignment(P.Place.type().NaturalAlign);

  if (Opcode == spv::OpAtomicLoad) {
    LoadInst *Load = B.CreateAlignedLoad(Ty, Address, Alignment);
    Load->setAtomic(AtomicCmpXchgInst::getStrongestFailureOrdering(Ordering),
                    Scope);
    define(I, Load);
  } else if (Opcode == spv::OpAtomicStore) {
    B.CreateAlignedStore(scalar(Operands[3]), Address, Alignment)
        ->setAtomic(isReleaseOrStronger(Ordering) ? AtomicOrdering::Release
                                                  : AtomicOrdering::Monotonic,
                    Scope);
  } else if (Opcode == spv::OpAtomicCompareExchange) {
    Value *Pair = B.CreateAtomicCmpXchg(
        Address, scalar(Operands[5]), scalar(Operands[4]), Alignment, Ordering,
        AtomicCmpXchgInst::getStrongestFailureOrdering(Ordering), Scope);
    define(I, B.CreateExtractValue(Pair, 0));
  } else {
    Value *Operand = Opcode == spv::OpAtomicIIncrement ? ConstantInt::get(Ty, 1)
                     : Opcode == spv::OpAtomicIDecrement
                         ? Constant::getAllOnesValue(Ty)
                         : scalar(Operands[3]);
    define(I, B.CreateAtomicRMW(*Operation, Address, Operand, Alignment,
                                Ordering, Scope));
  }
  return true;
}

bool Translator::translateBarrier(Inst I) {
  bool Control = I.opcode() == spv::OpControlBarrier;
  if (!Control && I.opcode() != spv::OpMemoryBarrier)
    return false;

  // The hardware's barrier also completes every earlier access.
  if (Control && constant(I[0]) <= spv::ScopeWorkgroup) {
    if (requireStage(Mali::Stage::Compute, "a workgroup barrier"))
      call(Intr::Barrier);
    return true;
  }
  // The lanes of a warp run together, unless the optimiser copies this place.
  if (Control)
    call(Intr::Pin);
  // Older front ends name the memory and leave the ordering out.
  if (uint32_t Semantics = constant(I[Control + 1])) {
    AtomicOrdering Ordering = getOrdering(Semantics);
    B.CreateFence(Ordering == AtomicOrdering::Monotonic
                      ? AtomicOrdering::AcquireRelease
                      : Ordering,
                  getScope(B.getContext(), constant(I[Control])));
  }
  return true;
}
