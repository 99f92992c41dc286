//===-- MaliCheckIntrinsics.cpp - Check llvm.mali.* calls -----------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM knows nothing of the llvm.mali.* intrinsics, so its verifier accepts
// any use of them. This pass refuses the entry points that misuse one, and
// gives the declarations their attributes. Later passes trust every call.
//
//===----------------------------------------------------------------------===//

#include "MaliMachineOp.h"
#include "MaliRefusal.h"
#include "MaliTransforms.h"
#include "Utils/MaliIntrinsics.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::Mali;

/// For each llvm.mali.* declaration, what is wrong with it; empty if nothing.
using DeclarationFaults = SmallDenseMap<const Value *, std::string, 16>;

static std::string findFault(Function &Declaration) {
  StringRef Name = Declaration.getName();
  if (Name.starts_with(MachineOpPrefix) || Name.starts_with(RegisterReadPrefix))
    return ("'" + Name + "' is internal to the backend").str();
  return toString(verifyIntrinsicDeclaration(Declaration));
}

static std::string findFault(const CallBase &Call, Stage S) {
  if (!isa<CallInst>(Call) || !Call.getCalledFunction())
    return ("the call of '" + Call.getCalledOperand()->getName() +
            "' does not match its declaration")
        .str();
  return toString(verifyIntrinsicCall(cast<CallInst>(Call), S));
}

static void checkEntryPoint(Function &F, const DeclarationFaults &Faults) {
  std::optional<Stage> S = getStage(F);
  if (!S)
    return refuse(F, "unknown stage '" +
                         F.getFnAttribute(Attr::Stage).getValueAsString() +
                         "'; expected compute, vertex, fragment or blend");
  if (!F.getReturnType()->isVoidTy())
    return refuse(F, "an entry point must return void");
  if (*S != Stage::Compute && !F.arg_empty())
    return refuse(F, "only a compute entry point can have arguments");

  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    auto Found = Call ? Faults.find(Call->getCalledOperand()) : Faults.end();
    if (Found == Faults.end())
      continue;
    std::string Fault =
        Found->second.empty() ? findFault(*Call, *S) : Found->second;
    if (!Fault.empty())
      return refuse(I, Fault);
  }
}

bool Mali::checkIntrinsics(Module &M) {
  DeclarationFaults Faults;
  for (Function &F : M)
    if (F.getName().starts_with(IntrinsicPrefix))
      Faults[&F] = findFault(F);

  for (Function &F : M)
    if (!F.isDeclaration() && isEntryPoint(F))
      checkEntryPoint(F, Faults);
  return true;
}
