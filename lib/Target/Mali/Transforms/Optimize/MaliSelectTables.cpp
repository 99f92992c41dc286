//===-- MaliSelectTables.cpp - Turn tiny tables into selects --------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A load from a constant table takes five instructions, a message and a wait.
// Choosing among a few constants takes one instruction for each number that
// differs from the first entry's.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "Transforms/Utils/MaliAddress.h"
#include "Transforms/Utils/MaliComponents.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::Mali;

static constexpr unsigned MaxEntries = 4;
static constexpr unsigned MaxSelects = 9;

/// An index beyond the table gives its first entry.
static Value *selectEntry(LoadInst &Load) {
  const DataLayout &DL = Load.getDataLayout();
  auto *Table =
      dyn_cast<GlobalVariable>(getUnderlyingObject(Load.getPointerOperand()));
  Type *Ty = Load.getType();
  if (!Table || !Table->isConstant() || !Table->hasDefinitiveInitializer() ||
      !Load.isSimple() ||
      !(Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy()) ||
      Ty->isScalableTy())
    return nullptr;
  LinearAddress Address = LinearAddress::get(Load.getPointerOperand(), 64, DL);
  if (Address.Variable.first != Table || Address.Variable.second.size() != 1)
    return nullptr;
  auto [Term, Scale] = *Address.Variable.second.begin();
  int64_t Stride = Scale, Base = Address.Constant;
  int64_t Last = DL.getTypeAllocSize(Table->getValueType()).getFixedValue() -
                 DL.getTypeStoreSize(Ty).getFixedValue();
  if (Stride <= 0 || !isInt<16>(Stride) || !isInt<16>(Base) || Last < 0 ||
      Last / Stride >= MaxEntries)
    return nullptr;

  // Times any other stride, a huge index could wrap round into the table.
  if (Term.first->getType()->getScalarSizeInBits() > 32 &&
      !isPowerOf2_64(Stride))
    return nullptr;

  // By index, from the lowest that stays within the table.
  SmallVector<std::pair<int64_t, Constant *>, MaxEntries> Entries;
  for (int64_t Offset = mod(Base, Stride); Offset <= Last; Offset += Stride) {
    Constant *Entry = ConstantFoldLoadFromConst(Table->getInitializer(), Ty,
                                                APInt(64, Offset), DL);
    if (!Entry)
      return nullptr;
    Entries.emplace_back((Offset - Base) / Stride, Entry);
  }
  if (Entries.empty())
    return nullptr;
  auto GetLane = [&](Constant *Entry, unsigned Lane) {
    return Ty->isVectorTy() ? Entry->getAggregateElement(Lane) : Entry;
  };
  Constant *First = Entries.front().second;
  unsigned Selects = 0;
  for (unsigned Lane : seq(countComponents(Ty))) {
    for (Constant *Entry : make_second_range(Entries)) {
      if (!GetLane(Entry, Lane))
        return nullptr;
      Selects += GetLane(Entry, Lane) != GetLane(First, Lane);
    }
  }
  if (Selects * divideCeil(Ty->getScalarSizeInBits(), 32) > MaxSelects)
    return nullptr;

  IRBuilder<> B(&Load);
  Value *Index =
      B.CreateIntCast(const_cast<Value *>(Term.first), B.getInt32Ty(),
                      Term.second == LinearAddress::Extension::Sign);
  Value *Result = First;
  for (unsigned Lane : seq(countComponents(Ty))) {
    Value *Part = GetLane(First, Lane);
    for (auto [Number, Entry] : Entries)
      if (GetLane(Entry, Lane) != GetLane(First, Lane))
        Part = B.CreateSelect(B.CreateICmpEQ(Index, B.getInt32(Number)),
                              GetLane(Entry, Lane), Part);
    Result =
        Ty->isVectorTy() ? B.CreateInsertElement(Result, Part, Lane) : Part;
  }
  return Result;
}

PreservedAnalyses MaliSelectTablesPass::run(Function &F,
                                            FunctionAnalysisManager &) {
  if (F.getParent()->global_empty())
    return PreservedAnalyses::all();
  SmallVector<WeakTrackingVH> Replaced;
  for (Instruction &I : instructions(F)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (Value *Entry = Load ? selectEntry(*Load) : nullptr) {
      Load->replaceAllUsesWith(Entry);
      Replaced.emplace_back(Load);
    }
  }
  return preserveCFG(
      RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced));
}
