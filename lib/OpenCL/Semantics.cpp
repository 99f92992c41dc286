//===-- Semantics.cpp - What OpenCL C means on a GPU ----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mali/OpenCL/Semantics.h"
#include "MaliOpenCL.h"
#include "Utils/MaliIntrinsics.h"
#include "Utils/MaliSourceLoops.h"
#include "Utils/MaliUndefined.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::Mali;

static bool mayIndexOutside(const Instruction &I) {
  if (!isa<ExtractElementInst, InsertElementInst>(I))
    return false;
  const auto *Index =
      dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
  return !Index || Index->uge(cast<FixedVectorType>(I.getOperand(0)->getType())
                                  ->getNumElements());
}

static Value *withSomeValue(Instruction &I) {
  IRBuilder<> B(&I);
  if (I.isIntDivRem() && !I.isExact())
    return createDivision(B, cast<BinaryOperator>(I).getOpcode(),
                          I.getOperand(0), I.getOperand(1));
  if (isa<FPToSIInst, FPToUIInst>(I))
    return createFloatToInteger(B, I.getOperand(0), I.getType(),
                                isa<FPToSIInst>(I));
  return mayIndexOutside(I) ? B.CreateFreeze(B.Insert(I.clone())) : nullptr;
}

/// Clang has folded the operations on constants already, so any lane of one may
/// be poison.
static void defineConstants(Instruction &I) {
  if (getCalledIntrinsic(&I) != Intr::None)
    return;
  for (Use &Operand : I.operands())
    if (auto *C = dyn_cast<Constant>(Operand)) {
      if (isa<UndefValue>(C))
        Operand.set(Constant::getNullValue(C->getType()));
      else if (C->containsUndefOrPoisonElement())
        Operand.set(Constant::replaceUndefsWith(
            C, Constant::getNullValue(C->getType()->getScalarType())));
    }
}

static void defineValuesOf(Function &F) {
  for (Instruction &I : instructions(F)) {
    defineConstants(I);
    // Relaxed maths loosens only the division of floats.
    if (I.getOpcode() == Instruction::FDiv &&
        !I.getType()->getScalarType()->isFloatTy()) {
      I.setHasApproxFunc(false);
      I.setHasAllowReciprocal(false);
    }
  }
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (Value *Safe = withSomeValue(I)) {
      I.replaceAllUsesWith(Safe);
      I.eraseFromParent();
    }
}

/// How each function uses other lanes, through its callees too.
static DenseMap<const Value *, unsigned> summarize(Module &M) {
  DenseMap<const Value *, unsigned> Uses;
  SmallVector<Function *> Work;
  for (Function &F : M) {
    for (Instruction &I : instructions(F))
      Uses[&F] |= getLaneUse(I);
    Work.push_back(&F);
  }
  while (!Work.empty()) {
    Function *Callee = Work.pop_back_val();
    unsigned Inherited = Uses.lookup(Callee);
    for (User *U : Callee->users())
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Inherited & ~Uses[Call->getFunction()]) {
        Uses[Call->getFunction()] |= Inherited;
        Work.push_back(Call->getFunction());
      }
  }
  return Uses;
}

static StringRef getRole(const BasicBlock &Block) {
  return Block.getName().rtrim("0123456789");
}

/// A `while` whose condition is always true starts with its body.
static bool startsLoop(const BasicBlock &Block) {
  StringRef Role = getRole(Block);
  return is_contained({"for.cond", "while.cond", "do.body"}, Role) ||
         (Role == "while.body" && Block.hasNPredecessorsOrMore(2));
}

/// Clang's own names have a dot, but for the blocks that end lifetimes.
static bool isLabel(const BasicBlock &Block) {
  return !Block.getName().contains('.') &&
         !isa<LifetimeIntrinsic>(Block.front());
}

/// Clang writes blocks in the order of the source, and only their names tell
/// where a loop ends.
static void keepLoopsWhole(Function &F,
                           function_ref<unsigned(const Instruction &)> UseOf) {
  DominatorTree Dominators(F);
  SetVector<BasicBlock *> Blocks;
  SmallVector<size_t> Open;
  SmallVector<SourceLoop> Loops;
  auto Close = [&] {
    ArrayRef<BasicBlock *> Body =
        Blocks.getArrayRef().drop_front(Open.pop_back_val());
    Loops.push_back({Body.front(), findTripBound(Body, UseOf)});
  };
  // A loop without a `break` has no block at its end. The first label behind
  // its last way back is taken to lie outside.
  auto IsBehind = [&](BasicBlock &Block, BasicBlock *Header) {
    return !Dominators.dominates(Header, &Block) ||
           (isLabel(Block) && all_of(predecessors(Header), [&](auto *Before) {
              return Blocks.contains(Before);
            }));
  };
  for (BasicBlock &Block : F) {
    while (!Open.empty() && IsBehind(Block, Blocks[Open.back()]))
      Close();
    if (!Open.empty() &&
        is_contained({"for.end", "while.end", "do.end"}, getRole(Block)))
      Close();
    if (startsLoop(Block))
      Open.push_back(Blocks.size());
    Blocks.insert(&Block);
  }
  while (!Open.empty())
    Close();
  extendLoops(F, Loops);
}

void mali::opencl::defineValues(Module &M) {
  lowerBuiltins(M);
  for (Function &F : M)
    defineValuesOf(F);
}

void mali::opencl::stateSemantics(Module &M) {
  defineValues(M);
  DenseMap<const Value *, unsigned> Summaries = summarize(M);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (Summaries.lookup(&F) & (LaneUse::Subgroup | LaneUse::Polls))
      keepLoopsWhole(F, [&](const Instruction &I) {
        const auto *Call = dyn_cast<CallInst>(&I);
        return getLaneUse(I) |
               (Call ? Summaries.lookup(Call->getCalledOperand()) : 0);
      });
  }
}

void mali::opencl::applyBuildOptions(Module &M,
                                     ArrayRef<std::string> BuildOptions) {
  bool IsUniform = is_contained(BuildOptions, "-cl-uniform-work-group-size");
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    F.addFnAttr(Mali::Attr::UniformWorkgroups, toStringRef(IsUniform));
    if (is_contained(BuildOptions, "-cl-denorms-are-zero"))
      F.addFnAttr("denormal-fp-math-f32", "preserve-sign");
  }
}
