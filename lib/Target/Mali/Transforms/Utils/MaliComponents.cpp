//===-- MaliComponents.cpp - The components of shader values --------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliComponents.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

unsigned Mali::countComponents(const Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

unsigned Mali::countWords(const Instruction &I) {
  return divideCeil(I.getDataLayout().getTypeSizeInBits(I.getType()), 32);
}

Type *Mali::getComponentsType(Type *Scalar, unsigned Count) {
  return Count == 1 ? Scalar : FixedVectorType::get(Scalar, Count);
}

Value *Mali::getComponent(IRBuilderBase &B, Value *V, unsigned Index) {
  if (!V->getType()->isVectorTy())
    return V;
  if (Value *Known = findScalarElement(V, Index))
    return Known;
  // Keep a widening in sight of findExactHalf.
  if (auto *Widen = dyn_cast<FPExtInst>(V))
    return B.CreateFPExt(getComponent(B, Widen->getOperand(0), Index),
                         V->getType()->getScalarType());
  return B.CreateExtractElement(V, Index);
}

SmallVector<Value *, 4> Mali::getComponents(IRBuilderBase &B, Value *V) {
  SmallVector<Value *, 4> Components;
  for (unsigned I : seq(countComponents(V->getType())))
    Components.push_back(getComponent(B, V, I));
  return Components;
}

Value *Mali::joinComponents(IRBuilderBase &B, Type *Scalar,
                            ArrayRef<Value *> Components) {
  Value *Result =
      PoisonValue::get(getComponentsType(Scalar, Components.size()));
  for (auto [Index, Component] : enumerate(Components))
    if (Component)
      Result = Components.size() == 1
                   ? Component
                   : B.CreateInsertElement(Result, Component, Index);
  return Result;
}

Value *Mali::convertComponent(IRBuilderBase &B, Value *V, Type *To,
                              bool IsSigned) {
  Type *From = V->getType();
  if (From->isFloatingPointTy() && To->isFloatingPointTy())
    return B.CreateFPCast(V, To);
  if (From->isIntegerTy() && To->isIntegerTy())
    return B.CreateIntCast(V, To, IsSigned);
  // A location holds 32 bits for each component, whatever its type.
  V = From->isIntegerTy() ? B.CreateIntCast(V, B.getInt32Ty(), IsSigned)
                          : B.CreateFPCast(V, B.getFloatTy());
  V = B.CreateBitCast(V, To->isIntegerTy() ? B.getInt32Ty() : B.getFloatTy());
  return convertComponent(B, V, To, IsSigned);
}

/// Whether each component of \p I depends on that component of its vector
/// operands alone.
static bool isComponentwise(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isTriviallyVectorizable(Call->getIntrinsicID());
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
             FreezeInst, PHINode>(I);
}

/// \p Budget bounds the search, which gives up by calling everything used.
static unsigned findUsed(const Value *V, unsigned &Budget) {
  unsigned Count = Mali::countComponents(V->getType());
  if (Count > 16)
    return ~0u;
  unsigned All = maskTrailingOnes<unsigned>(Count);
  if (!V->getType()->isVectorTy())
    return V->use_empty() ? 0 : All;

  unsigned Used = 0;
  for (const Use &U : V->uses()) {
    const auto &User = *cast<Instruction>(U.getUser());
    uint64_t Index = 0;
    if (Used == All || Budget == 0)
      return All;
    --Budget;
    if (match(&User, m_ExtractElt(m_Value(), m_ConstantInt(Index))) &&
        Index < Count) {
      Used |= User.use_empty() ? 0 : 1u << Index;
    } else if (match(&User,
                     m_InsertElt(m_Value(), m_Value(), m_ConstantInt(Index))) &&
               Index < Count) {
      Used |= findUsed(&User, Budget) & ~(1u << Index);
    } else if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&User)) {
      unsigned Results = findUsed(Shuffle, Budget);
      for (auto [Result, Source] : enumerate(Shuffle->getShuffleMask()))
        if (Source >= 0 && (Result >= 32 || (Results >> Result & 1)) &&
            Source / Count == U.getOperandNo())
          Used |= 1u << Source % Count;
    } else if (isComponentwise(User) &&
               Mali::countComponents(User.getType()) == Count) {
      Used |= findUsed(&User, Budget);
    } else {
      return All;
    }
  }
  return Used;
}

unsigned Mali::findUsedComponents(const Value *V) {
  unsigned Budget = 128;
  return findUsed(V, Budget);
}

/// Whether \p U only picks components out of its first operand.
static bool picksComponents(const User *U) {
  return isa<ExtractElementInst>(U) ||
         (isa<ShuffleVectorInst>(U) && isa<UndefValue>(U->getOperand(1)));
}

bool Mali::isOnlyNarrowed(const Value *V) {
  return V->getType()->getScalarType()->isFloatTy() &&
         all_of(V->users(), [](const User *U) {
           if (isa<FPTruncInst>(U))
             return U->getType()->getScalarType()->isHalfTy();
           return picksComponents(U) && isOnlyNarrowed(U);
         });
}

void Mali::replaceNarrowingUses(IRBuilderBase &B, Value *V, Value *Narrow) {
  IRBuilderBase::InsertPointGuard Guard(B);
  for (User *U : to_vector(V->users())) {
    auto *I = cast<Instruction>(U);
    B.SetInsertPoint(I);
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(I))
      replaceNarrowingUses(
          B, I, B.CreateShuffleVector(Narrow, Shuffle->getShuffleMask()));
    else if (isa<ExtractElementInst>(I))
      replaceNarrowingUses(B, I,
                           B.CreateExtractElement(Narrow, I->getOperand(1)));
    else
      I->replaceAllUsesWith(Narrow);
    I->eraseFromParent();
  }
}

Value *Mali::findExactHalf(Value *V) {
  Type *Half = Type::getHalfTy(V->getContext());
  if (V->getType() == Half)
    return V;
  if (isa<UndefValue>(V))
    return PoisonValue::get(Half);
  if (auto *C = dyn_cast<ConstantFP>(V)) {
    APFloat Narrow = C->getValueAPF();
    bool LosesInfo = false;
    Narrow.convert(APFloat::IEEEhalf(), RoundingMode::TowardZero, &LosesInfo);
    return LosesInfo ? nullptr : ConstantFP::get(Half, Narrow);
  }
  Value *Source = nullptr;
  if (match(V, m_FPExt(m_Value(Source))) && Source->getType() == Half)
    return Source;
  return nullptr;
}
