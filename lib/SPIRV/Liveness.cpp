//===-- Liveness.cpp - What an instruction depends on ---------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "ShaderBuilder.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace mali::spirv;

namespace {
/// The instructions that some roots use, directly or not.
class Slice {
public:
  void add(Instruction *Root) {
    if (!Members.insert(Root).second)
      return;
    for (Work.push_back(Root); !Work.empty();)
      for (Value *Operand : Work.pop_back_val()->operands())
        if (auto *I = dyn_cast<Instruction>(Operand))
          if (Members.insert(I).second)
            Work.push_back(I);
  }

  DenseSet<Instruction *> Members;

private:
  SmallVector<Instruction *, 32> Work;
};
} // namespace

void mali::spirv::makeInvariant(Function &F, ArrayRef<Instruction *> Stores) {
  if (Stores.empty())
    return;
  Slice Exact;
  for (Instruction *Store : Stores)
    Exact.add(Store);
  // Any branch may decide a phi, and any store may reach a load.
  if (any_of(Exact.Members, IsaPred<PHINode, LoadInst>))
    for (Instruction &I : instructions(F))
      if (I.isTerminator() || isa<StoreInst>(I))
        Exact.add(&I);

  for (Instruction *I : Exact.Members) {
    clearRelaxed(*I);
    if (!isa<FPMathOperator>(I))
      continue;
    // What is left selects the hardware's own functions, which are repeatable.
    I->setHasAllowContract(false);
    I->setHasNoSignedZeros(false);
    I->setHasAllowReciprocal(false);
  }
}

void mali::spirv::removeDeadCode(Function &F) {
  Slice Live;
  Live.Members.reserve(F.getInstructionCount());
  for (Instruction &I : instructions(F))
    if (I.isTerminator() || I.mayHaveSideEffects())
      Live.add(&I);

  SmallVector<Instruction *, 32> Dead;
  for (Instruction &I : instructions(F))
    if (!Live.Members.contains(&I)) {
      I.dropAllReferences();
      Dead.push_back(&I);
    }
  for (Instruction *I : Dead)
    I->eraseFromParent();
}
