//===-- Reader.cpp - SPIR-V shaders to LLVM IR ----------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mali/SPIRV/Reader.h"
#include "Translator.h"
#include "Utils/MaliDeadCode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include <set>

using namespace llvm;
using namespace mali::spirv;

static Expected<SmallVector<const EntryPoint *>>
selectEntryPoints(const ShaderModule &Source, StringRef Wanted) {
  if (Source.entryPoints().empty())
    return makeError("the module has no entry point");
  SmallVector<const EntryPoint *> Selected;
  SmallVector<std::string> Names;
  for (const EntryPoint &Entry : Source.entryPoints()) {
    Names.push_back("'" + Entry.Name + "'");
    if (!Wanted.empty() && Entry.Name != Wanted)
      continue;
    if (!isSupportedStage(Entry.model()))
      return refuseStage(Entry.Definition);
    Selected.push_back(&Entry);
  }
  if (Selected.empty())
    return makeError("the module has no entry point '" + Wanted + "'; it has " +
                     join(Names, ", "));
  return Selected;
}

/// Entry points of different stages may share a name, which symbols cannot.
static std::string getSymbolName(const EntryPoint &Entry,
                                 const StringMap<unsigned> &Uses) {
  if (Entry.Name.empty() || StringRef(Entry.Name).starts_with("llvm."))
    return "entry." + Entry.Name;
  if (Uses.lookup(Entry.Name) == 1)
    return Entry.Name;
  return Entry.Name + (Entry.model() == spv::ExecutionModelVertex ? ".vertex"
                       : Entry.model() == spv::ExecutionModelFragment
                           ? ".fragment"
                           : ".compute");
}

static void removeUnusedGlobals(Module &M) {
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    Variable.removeDeadConstantUsers();
    if (Variable.use_empty())
      Variable.eraseFromParent();
  }
}

Expected<std::unique_ptr<Module>>
mali::spirv::readModule(StringRef Bytes, StringRef Name, LLVMContext &Context,
                        const ReaderOptions &Options) {
  Expected<Binary> Words = Binary::decode(Bytes, Options.Limit);
  if (!Words)
    return Words.takeError();
  if (Error E = Words->checkCapabilities())
    return std::move(E);

  // The limits come before validation, which is slower.
  ShaderModule Source(*Words);
  Expected<SmallVector<const EntryPoint *>> Entries =
      selectEntryPoints(Source, Options.EntryPoint);
  if (!Entries)
    return Entries.takeError();
  StringMap<unsigned> NameUses;
  for (const EntryPoint *Entry : *Entries) {
    ++NameUses[Entry->Name];
    if (Error E = Source.analyse(*Entry, Options.Limit))
      return std::move(E);
  }
  if (Options.Validate)
    if (Error E = Words->validate())
      return std::move(E);

  auto Output = std::make_unique<Module>(Name, Context);
  TranslationContext Shared(Source, Options, *Output);
  for (const EntryPoint *Entry : *Entries) {
    Expected<Function &> F =
        Translator(Shared, *Entry).run(getSymbolName(*Entry, NameUses));
    if (!F)
      return F.takeError();
    Mali::removeUnusedCode(*F);
  }
  removeUnusedGlobals(*Output);
  return std::move(Output);
}
