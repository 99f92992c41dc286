//===-- MaliLinkedPair.cpp - Two shaders that are drawn together ----------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliLinkedPair.h"
#include "Transforms/Utils/MaliComponents.h"
#include "Transforms/Utils/MaliRefusal.h"
#include "Utils/MaliDeadCode.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::Mali;

std::vector<LinkedPair> LinkedPair::find(Module &M) {
  std::vector<LinkedPair> Pairs;
  for (Function &F : M) {
    if (!F.hasFnAttribute(Attr::Link) || F.isDeclaration())
      continue;
    StringRef Name = F.getFnAttribute(Attr::Link).getValueAsString();
    Function *Partner = M.getFunction(Name);
    auto IsTaken = [&](const LinkedPair &P) { return &P.Fragment == Partner; };
    if (getStage(F) != Stage::Vertex)
      refuse(F, "only a vertex shader can have the attribute " + Attr::Link);
    else if (!Partner || Partner->isDeclaration() ||
             getStage(*Partner) != Stage::Fragment)
      refuse(F, "there is no fragment shader '" + Name + "' to link with");
    else if (any_of(Pairs, IsTaken))
      refuse(F, "'" + Name + "' is already linked with another vertex shader");
    else {
      Pairs.push_back({F, *Partner});
      continue;
    }
    F.removeFnAttr(Attr::Link);
  }
  return Pairs;
}

static SmallVector<VaryingAccess> findCalls(Function &F,
                                            bool (*IsWanted)(Intr)) {
  SmallVector<VaryingAccess> Calls;
  for (Instruction &I : instructions(F))
    if (IsWanted(getCalledIntrinsic(&I)))
      Calls.push_back({cast<CallInst>(&I)});
  return Calls;
}

SmallVector<VaryingAccess> LinkedPair::loads() const {
  return findCalls(Fragment, isVaryingLoad);
}

SmallVector<VaryingAccess> LinkedPair::stores() const {
  return findCalls(Vertex, [](Intr ID) { return ID == Intr::StoreVarying; });
}

std::map<VaryingComponent, StoredValues> LinkedPair::storedValues() const {
  std::map<VaryingComponent, StoredValues> Stored;
  for (VaryingAccess Store : stores()) {
    IRBuilder<> B(Store.Call);
    for (auto [Lane, V] : enumerate(getComponents(B, Store.value())))
      if (!isa<UndefValue>(V))
        Stored[{Store.location(), Store.firstComponent() + Lane}].emplace_back(
            Store.Call, V);
  }
  return Stored;
}

void LinkedPair::propagateConstants() const {
  std::map<VaryingComponent, StoredValues> Stored = storedValues();
  for (VaryingAccess Load : loads()) {
    if (Load.countLocations() > 1)
      continue;
    IRBuilder<> B(Load.Call->getNextNode());
    Type *Scalar = Load.Call->getType()->getScalarType();
    auto Uses = to_vector(make_pointer_range(Load.Call->uses()));
    Value *Result = Load.Call;
    unsigned Used = findUsedComponents(Load.Call);
    for (unsigned Lane : seq(countComponents(Load.Call->getType()))) {
      const StoredValues &All =
          Stored[{Load.location(), Load.firstComponent() + Lane}];
      Value *Known =
          All.empty() ? Constant::getNullValue(Scalar) : All[0].second;
      if (!(Used >> Lane & 1) || !isa<ConstantInt, ConstantFP>(Known) ||
          !all_equal(make_second_range(All)))
        continue;
      if (Load.needsSampleShading())
        Fragment.addFnAttr(Attr::SampleShading);
      Known = convertComponent(B, Known, Scalar);
      Result = Scalar == Result->getType()
                   ? Known
                   : B.CreateInsertElement(Result, Known, Lane);
    }
    for (Use *U : Uses)
      U->set(Result);
  }
  removeUnusedCode(Vertex);
  removeUnusedCode(Fragment);
}
