//===-- VaryingNames.cpp - Matching two GLSL shaders by name --------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend.h"
#include "Utils/MaliIntrinsics.h"
#include "Utils/MaliMetadata.h"
#include "mali/SPIRV/Binary.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include <map>

using namespace llvm;
using namespace mali;

static constexpr StringLiteral InputNames = "mali.named.inputs",
                               OutputNames = "mali.named.outputs",
                               MatchByName = "mali.match.by.name";

void mali::recordVaryingNames(Module &M, StringRef SPIRV,
                              const spirv::Limits &Limit) {
  // The reader has taken the module already.
  spirv::Binary Source = cantFail(spirv::Binary::decode(SPIRV, Limit));
  bool HasNoLocations = false, IsFragment = false;
  std::map<spirv::Id, std::string> Names;
  std::map<spirv::Id, uint32_t> Locations;
  for (spirv::Inst I : Source.instructions()) {
    if (I.opcode() == spv::OpEntryPoint)
      IsFragment = I[0] == spv::ExecutionModelFragment;
    else if (I.opcode() == spv::OpSource)
      HasNoLocations = I[0] == spv::SourceLanguageESSL && I[1] < 310;
    else if (I.opcode() == spv::OpName)
      Names[I[0]] = I.string(1);
    else if (I.opcode() == spv::OpDecorate && I[1] == spv::DecorationLocation)
      Locations[I[0]] = I[2];
    if (I.opcode() != spv::OpVariable || !Locations.count(I[1]) ||
        I[2] != (IsFragment ? spv::StorageClassInput : spv::StorageClassOutput))
      continue;
    LLVMContext &Context = M.getContext();
    M.getOrInsertNamedMetadata(IsFragment ? InputNames : OutputNames)
        ->addOperand(MDNode::get(
            Context, {MDString::get(Context, Names[I[1]]),
                      ConstantAsMetadata::get(ConstantInt::get(
                          Type::getInt32Ty(Context), Locations[I[1]]))}));
  }
  if (HasNoLocations)
    M.getOrInsertNamedMetadata(MatchByName);
}

/// Adds the names in \p List to \p Names, by their first location.
static void readNames(const NamedMDNode *List,
                      std::map<uint64_t, StringRef> &Names) {
  if (!List)
    return;
  for (const MDNode *Entry : List->operands()) {
    if (Entry->getNumOperands() != 2)
      continue;
    auto *Name = dyn_cast_or_null<MDString>(Entry->getOperand(0));
    auto *Location =
        mdconst::dyn_extract_or_null<ConstantInt>(Entry->getOperand(1));
    if (Name && Location)
      Names[Location->getLimitedValue()] = Name->getString();
  }
}

/// Each file numbers the varyings that lack a location on its own.
static Error checkLocations(const std::map<uint64_t, StringRef> &Inputs,
                            const std::map<uint64_t, StringRef> &Outputs) {
  for (auto [Read, Name] : Inputs)
    for (auto [Written, Other] : Outputs)
      if (Name == Other && !Name.empty() && Read != Written)
        return createStringError(
            "the varying '" + Name + "' is written at location " +
            Twine(Written) + " but read at " + Twine(Read) +
            "; give it the same layout(location = N) in both shaders");
  return Error::success();
}

/// Each file also numbers its own samplers and blocks.
static Error checkBindings(ArrayRef<std::unique_ptr<Module>> Modules) {
  std::map<std::tuple<Mali::ResourceKind, uint32_t, uint32_t>, std::string>
      Names;
  for (const std::unique_ptr<Module> &M : Modules)
    for (const Function &F : *M)
      for (const Mali::Resource &R : Mali::readProgramInfo(F).Resources)
        if (const std::string &Name =
                Names.try_emplace({R.Kind, R.Set, R.Binding}, R.Name)
                    .first->second;
            Name != R.Name)
          return createStringError(
              "'" + Name + "' and '" + R.Name + "' would share binding " +
              Twine(R.Binding) +
              "; declare the same samplers and blocks in both shaders");
  return Error::success();
}

Error mali::matchVaryingsByName(ArrayRef<std::unique_ptr<Module>> Modules) {
  std::map<uint64_t, StringRef> Inputs, Outputs;
  for (const std::unique_ptr<Module> &M : Modules) {
    readNames(M->getNamedMetadata(InputNames), Inputs);
    readNames(M->getNamedMetadata(OutputNames), Outputs);
  }
  if (any_of(Modules, [](const std::unique_ptr<Module> &M) {
        return !M->getNamedMetadata(MatchByName);
      }))
    return checkLocations(Inputs, Outputs);
  if (Error E = checkBindings(Modules))
    return E;
  for (const std::unique_ptr<Module> &M : Modules)
    for (Function &F : *M)
      for (Instruction &I : instructions(F)) {
        using Mali::Intr;
        if (!Mali::isVaryingLoad(Mali::getCalledIntrinsic(&I)))
          continue;
        auto *Location = dyn_cast<ConstantInt>(I.getOperand(0));
        if (!Location)
          continue;
        auto Input = Inputs.upper_bound(Location->getZExtValue());
        if (Input == Inputs.begin())
          continue;
        --Input;
        auto Output = find_if(Outputs, [&](const auto &Entry) {
          return Entry.second == Input->second;
        });
        if (Output == Outputs.end())
          return createStringError("the vertex shader has no varying '" +
                                   Input->second + "'");
        uint64_t Moved =
            Location->getZExtValue() - Input->first + Output->first;
        uint64_t Count =
            Mali::getCalledIntrinsic(&I) == Intr::LoadVaryingElement
                ? Mali::getImmOperand(cast<CallInst>(I), 3)
                : 1;
        if (auto Next = std::next(Output);
            Next != Outputs.end() && Moved + Count > Next->first)
          return createStringError("the varying '" + Input->second +
                                   "' is larger in the fragment shader");
        I.setOperand(0, ConstantInt::get(Location->getType(), Moved));
      }
  return Error::success();
}
