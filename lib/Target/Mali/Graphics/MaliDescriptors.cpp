//===-- MaliDescriptors.cpp - Descriptor indices within a warp ------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The lanes of a message must all name one descriptor. What the source promises
// of an index does not survive merged workgroups or an optimiser that moves the
// access, so each handle is either proved uniform or served one value at a
// time.
//
//===----------------------------------------------------------------------===//

#include "MaliUniformity.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::Mali;

SmallVector<Use *, 2> Mali::getVariableDescriptors(Instruction &I) {
  Intr ID = getCalledIntrinsic(&I);
  // These read system values instead.
  if (is_contained({Intr::BufferAddress, Intr::BufferSize, Intr::TextureSize,
                    Intr::TextureLevels, Intr::TextureSamples, Intr::ImageSize,
                    Intr::ImageSamples},
                   ID))
    return {};
  SmallVector<Use *, 2> Handles;
  for (HandleOperand Handle : getHandleOperands(ID))
    if (!isa<Constant>(I.getOperand(Handle.Index)))
      Handles.push_back(&I.getOperandUse(Handle.Index));
  return Handles;
}

/// Whether the offset of \p Load is known at \p First, if need be after moving
/// the addition of a constant there.
static bool makeOffsetAvailable(CallInst &Load, CallInst &First) {
  auto IsAvailable = [&](Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    return !I || I->getParent() != First.getParent() || I->comesBefore(&First);
  };
  Value *Offset = Load.getArgOperand(1);
  if (IsAvailable(Offset))
    return true;
  auto *Sum = dyn_cast<BinaryOperator>(Offset);
  if (!Sum || !isSafeToSpeculativelyExecute(Sum) ||
      !all_of(Sum->operand_values(), IsAvailable))
    return false;
  Sum->moveBefore(First.getIterator());
  return true;
}

/// One loop serves \p Loads, which have one handle.
static void serveLoads(Shader &S, ArrayRef<CallInst *> Loads) {
  IRBuilderBase &B = S.B;
  B.SetInsertPoint(Loads.front());
  Type *Ty = StructType::get(
      B.getContext(), map_to_vector(Loads, std::mem_fn(&Value::getType)));
  Value *All = S.forEachDistinct(
      Loads.front()->getArgOperand(0), [&](ArrayRef<Value *> Handle) {
        Value *Loaded = PoisonValue::get(Ty);
        for (auto [Index, Load] : enumerate(Loads))
          Loaded = B.CreateInsertValue(
              Loaded,
              S.call(Intr::UboLoad, {Handle[0], Load->getArgOperand(1)},
                     Load->getType()),
              Index);
        return Loaded;
      });
  for (auto [Index, Load] : enumerate(Loads))
    Load->replaceAllUsesWith(B.CreateExtractValue(All, Index));
  for (CallInst *Load : Loads)
    Load->eraseFromParent();
}

static void serveUniformLoads(Shader &S, ArrayRef<CallInst *> Loads) {
  // More would keep too many results in registers.
  constexpr unsigned MaxLoads = 16;
  SmallVector<SmallVector<CallInst *>> Groups;
  DenseMap<std::pair<BasicBlock *, Value *>, unsigned> Latest;
  for (CallInst *Load : Loads) {
    auto [Found, IsNew] =
        Latest.try_emplace({Load->getParent(), Load->getArgOperand(0)});
    if (IsNew || Groups[Found->second].size() == MaxLoads ||
        !makeOffsetAvailable(*Load, *Groups[Found->second].front())) {
      Found->second = Groups.size();
      Groups.emplace_back();
    }
    Groups[Found->second].push_back(Load);
  }
  for (ArrayRef<CallInst *> Group : reverse(Groups))
    serveLoads(S, Group);
}

void Mali::separateDescriptors(Shader &S) {
  std::optional<Uniformity> Analysis;
  auto IsDivergent = [&](const Use *Handle) {
    if (isUniform(*Handle))
      return false;
    // The proof and the loop both take a warp to lie within one workgroup.
    S.Info.AllowMergingWorkgroups = false;
    if (!Analysis)
      Analysis.emplace(S);
    return Analysis->isDivergent(*Handle);
  };

  SmallVector<CallInst *> UniformLoads;
  for (Instruction &I : instructions(S.F)) {
    SmallVector<Use *, 2> Handles = getVariableDescriptors(I);
    if (Handles.empty())
      continue;
    auto &Call = cast<CallInst>(I);
    bool Diverges = any_of(Handles, IsDivergent);
    if (getCalledIntrinsic(&Call) != Intr::UboLoad)
      Call.setArgOperand(
          0, S.B.getInt32((getImmOperand(Call, 0) & ~Shape::NonUniform) |
                          (Diverges ? Shape::NonUniform : 0u)));
    else if (Diverges)
      UniformLoads.push_back(&Call);
  }
  serveUniformLoads(S, UniformLoads);
}
