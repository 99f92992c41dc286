//===-- MaliMarkUniformScratch.cpp - Find uniform private addresses -------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Some cores move more than a word of thread storage at once only if all lanes
// have the same address. Selection splits every access but those whose address
// this pass has marked.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "Utils/MaliMemory.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::Mali;

PreservedAnalyses
MaliMarkUniformScratchPass::run(Function &F, FunctionAnalysisManager &FAM) {
  SmallVector<Instruction *> Addresses;
  for (Instruction &I : instructions(F))
    if (auto *Address =
            dyn_cast_or_null<Instruction>(getLoadStorePointerOperand(&I));
        Address && getLoadStoreAddressSpace(&I) == AS::Private &&
        getLoadStoreAlignment(&I) > 4)
      Addresses.push_back(Address);
  if (Addresses.empty())
    return PreservedAnalyses::all();

  // After a loop, lanes may hold the addresses of different trips.
  const UniformityInfo &Uniformity = FAM.getResult<UniformityInfoAnalysis>(F);
  for (Instruction *Address : SetVector<Instruction *>(from_range, Addresses))
    if (none_of(Address->uses(),
                [&](const Use &U) { return Uniformity.isDivergentUse(U); }))
      Address->setMetadata(UniformAddressKind, MDNode::get(F.getContext(), {}));
  return PreservedAnalyses::all();
}
