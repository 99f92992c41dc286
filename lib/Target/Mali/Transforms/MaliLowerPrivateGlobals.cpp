//===-- MaliLowerPrivateGlobals.cpp - Globals of one thread ---------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A global variable in the private address space belongs to each thread. It
// becomes a stack slot that the entry point initialises, unless it is a table
// that is only ever loaded from: that moves to the constant address space.
//
//===----------------------------------------------------------------------===//

#include "MaliTransforms.h"
#include "MaliVariables.h"
#include "Utils/MaliIntrinsics.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace llvm::Mali;

/// Larger initialisers are copied from a constant rather than stored.
static constexpr uint64_t MaxStoredBytes = 64;

static bool isPrivate(const GlobalVariable &Variable) {
  return Variable.getAddressSpace() == AS::Private &&
         Variable.hasInitializer() && !Variable.getName().starts_with("llvm.");
}

static GlobalVariable *createConstant(Module &M, Constant *Contents,
                                      Align Alignment) {
  auto *Copy =
      new GlobalVariable(M, Contents->getType(), /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, Contents, "initializer",
                         nullptr, GlobalValue::NotThreadLocal, AS::Constant);
  Copy->setAlignment(Alignment);
  return Copy;
}

/// Collects the addresses derived from \p Variable, if all end in loads.
static bool findLoadAddresses(GlobalVariable &Variable,
                              SmallVectorImpl<Value *> &Addresses) {
  Addresses.push_back(&Variable);
  for (size_t Next = 0; Next != Addresses.size(); ++Next) {
    for (User *U : Addresses[Next]->users()) {
      if (isa<GetElementPtrInst>(U) && U->getType()->isPointerTy())
        Addresses.push_back(U);
      else if (!isa<LoadInst>(U))
        return false;
    }
  }
  return true;
}

static bool moveTableToConstantSpace(GlobalVariable &Variable) {
  if (Variable.getInitializer()->needsRelocation())
    return false;
  convertUsersOfConstantsToInstructions(&Variable);
  SmallVector<Value *> Addresses;
  if (!findLoadAddresses(Variable, Addresses))
    return false;

  GlobalVariable *Table = createConstant(
      *Variable.getParent(), Variable.getInitializer(), getAlign(Variable));
  Table->takeName(&Variable);
  for (Value *Address : drop_begin(Addresses))
    Address->mutateType(Table->getType());
  for (Use &U : make_early_inc_range(Variable.uses()))
    U.set(Table);
  Variable.eraseFromParent();
  return true;
}

static void initialize(IRBuilderBase &Builder, Value *Address, Align Alignment,
                       Constant *Contents) {
  Module &M = *Builder.GetInsertBlock()->getModule();
  const DataLayout &DL = M.getDataLayout();
  uint64_t Size = DL.getTypeStoreSize(Contents->getType());
  if (isa<UndefValue>(Contents))
    return;
  if (!Contents->getType()->isAggregateType()) {
    Builder.CreateAlignedStore(Contents, Address, Alignment);
  } else if (Contents->isNullValue()) {
    Builder.CreateMemSet(Address, Builder.getInt8(0), Size, Alignment);
  } else if (Size > MaxStoredBytes && !Contents->needsRelocation()) {
    Builder.CreateMemCpy(Address, Alignment,
                         createConstant(M, Contents, Alignment), Alignment,
                         Size);
  } else {
    forEachMember(DL, Contents->getType(), [&](unsigned Index, uint64_t At) {
      initialize(Builder, Builder.CreatePtrAdd(Address, Builder.getInt64(At)),
                 commonAlignment(Alignment, At),
                 Contents->getAggregateElement(Index));
    });
  }
}

static void moveToStack(Function &F) {
  VariableSet Variables = findVariables(F, isPrivate);
  addReferencedVariables(Variables, isPrivate);

  IRBuilder<> Builder(&F.getEntryBlock(), F.getEntryBlock().begin());
  SmallVector<Value *> Slots;
  for (GlobalVariable *Variable : Variables) {
    AllocaInst *Slot = Builder.CreateAlloca(Variable->getValueType(), nullptr,
                                            Variable->getName());
    Slot->setAlignment(getAlign(*Variable));
    Slots.push_back(Slot);
  }
  for (auto [Variable, Slot] : zip_equal(Variables, Slots))
    initialize(Builder, Slot, getAlign(*Variable), Variable->getInitializer());
  replaceVariables(F, Variables.getArrayRef(), Slots);
}

bool Mali::lowerPrivateGlobals(Module &M) {
  if (none_of(M.globals(), isPrivate))
    return false;
  eraseUnusedVariables(M);
  for (GlobalVariable &Variable : make_early_inc_range(M.globals()))
    if (isPrivate(Variable) && Variable.isConstant())
      moveTableToConstantSpace(Variable);
  for (Function &F : M)
    if (!F.isDeclaration())
      moveToStack(F);
  eraseUnusedVariables(M);
  return true;
}
