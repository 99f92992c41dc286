//===-- Frontend.cpp - Sources to LLVM IR ---------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend.h"
#include "Utils/MaliDataLayout.h"
#include "Utils/MaliIntrinsics.h"
#include "Utils/MaliText.h"
#include "mali/OpenCL/DoubleLiterals.h"
#include "mali/OpenCL/Semantics.h"
#include "mali/SPIRV/Kernel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace mali;

using ModuleOrError = Expected<std::unique_ptr<Module>>;

static bool isBitcode(StringRef Bytes) {
  return identify_magic(Bytes) == file_magic::bitcode;
}

Expected<Language> mali::detectLanguage(MemoryBufferRef Source) {
  StringRef Bytes = Source.getBuffer();
  if (spirv::isSPIRV(Bytes))
    return Language::SPIRV;
  if (isBitcode(Bytes))
    return Language::IR;
  if (identify_magic(Bytes) == file_magic::elf_relocatable)
    return Language::Object;

  std::string Extension =
      sys::path::extension(Source.getBufferIdentifier()).lower();
  // Any stage is read, so that an error is about the stage and not the name.
  if (isStageName(StringRef(Extension).substr(1)))
    return Language::GLSL;
  std::optional<Language> Lang =
      StringSwitch<std::optional<Language>>(Extension)
          .Case(".spv", Language::SPIRV)
          .Case(".spvasm", Language::SPIRVAssembly)
          .Cases({".ll", ".bc"}, Language::IR)
          .Case(".glsl", Language::GLSL)
          .Case(".hlsl", Language::HLSL)
          .Case(".cl", Language::OpenCL)
          .Case(".o", Language::Object)
          .Default(std::nullopt);
  if (!Lang)
    return createStringError(
        "cannot tell the language: expected .spv, .spvasm, .ll, .bc, .vert, "
        ".frag, .comp, .glsl, .hlsl, .cl or .o, or a language given with -x");
  return *Lang;
}

spirv::ResourceMap mali::makeResourceMap(std::vector<Placement> Placements) {
  return [Placements = std::move(Placements)](
             const spirv::Descriptor &D) -> Expected<spirv::DescriptorSlot> {
    for (const Placement &P : Placements)
      if (P.Kind == D.Kind && P.Set == D.Set && P.Binding == D.Binding)
        return P.Slot;
    return createStringError("the resource map has no place for set " +
                             Twine(D.Set) + ", binding " + Twine(D.Binding));
  };
}

static Error verify(Module &M) {
  std::string Problems;
  raw_string_ostream OS(Problems);
  bool BrokenDebugInfo = false;
  if (verifyModule(M, &OS, &BrokenDebugInfo))
    return createStringError("invalid IR: " + StringRef(Problems).rtrim());
  if (BrokenDebugInfo)
    StripDebugInfo(M);
  return Error::success();
}

// LLVM's readers end the process when they upgrade the debug information of an
// invalid module, so neither function below lets it come to that.

static ModuleOrError readBitcode(MemoryBufferRef Source, LLVMContext &Context) {
  ModuleOrError M = getLazyBitcodeModule(Source, Context);
  auto Damaged = [](Error E) {
    return createStringError("invalid bitcode: " + toString(std::move(E)));
  };
  if (!M)
    return Damaged(M.takeError());
  for (Function &F : **M)
    if (Error E = F.materialize())
      return Damaged(std::move(E));
  if (Error E = verify(**M))
    return std::move(E);
  if (Error E = (*M)->materializeAll())
    return Damaged(std::move(E));
  return M;
}

static ModuleOrError readText(MemoryBufferRef Source, LLVMContext &Context,
                              std::string &Location) {
  StringRef Name = Source.getBufferIdentifier();
  // The lexer needs a terminating zero, which the caller's bytes may lack.
  std::string Text = Mali::dropByteOrderMark(Source.getBuffer()).str();
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text, Name), SMLoc());
  auto M = std::make_unique<Module>(Name, Context);
  SMDiagnostic Problem;
  if (LLParser(Text, Sources, Problem, M.get(), nullptr, Context)
          .Run(/*UpgradeDebugInfo=*/false)) {
    Location = (Name + ":" + Twine(Problem.getLineNo()) + ":" +
                Twine(Problem.getColumnNo() + 1))
                   .str();
    return createStringError(Problem.getMessage());
  }
  return M;
}

/// Keeps the entry point \p Name, and the others only where it calls them.
static Error selectEntryPoint(Module &M, StringRef Name) {
  SmallVector<Function *> Entries;
  for (Function &F : M)
    if (!F.isDeclaration() && Mali::isEntryPoint(F))
      Entries.push_back(&F);
  if (Entries.empty())
    return createStringError("no entry point: no function is a kernel or has "
                             "the \"mali-stage\" attribute");
  if (Name.empty())
    return Error::success();

  Function *Wanted = M.getFunction(Name);
  if (!is_contained(Entries, Wanted))
    return createStringError(
        "no entry point named '" + Name + "'; the module has " +
        join(map_range(Entries, [](Function *F) { return F->getName(); }),
             ", "));
  for (Function *F : Entries)
    if (F != Wanted && F->use_empty())
      F->eraseFromParent();
  return Error::success();
}

Error mali::checkModule(Module &M, const CompileOptions &Options) {
  if (Error E = verify(M))
    return E;
  if (Error E = Mali::checkDataLayout(M))
    return E;
  return selectEntryPoint(M, Options.EntryPoint);
}

static ModuleOrError readKernelSPIRV(StringRef Bytes, StringRef Name,
                                     const CompileOptions &Options,
                                     LLVMContext &Context) {
  auto Bitcode = translateKernelSPIRV(Bytes, Options.SPIRV);
  if (!Bitcode)
    return Bitcode.takeError();
  // The names of the arguments go into the note.
  Context.setDiscardValueNames(false);
  ModuleOrError M = readBitcode({(*Bitcode)->getBuffer(), Name}, Context);
  if (!M)
    return M;
  if (Error E = checkModule(**M, Options))
    return std::move(E);
  opencl::defineValues(**M);
  opencl::applyBuildOptions(**M, Options.FrontendArguments);
  return M;
}

static ModuleOrError readSPIRV(MemoryBufferRef Source, Language Lang,
                               const CompileOptions &Options,
                               LLVMContext &Context) {
  StringRef Bytes = Source.getBuffer();
  std::string Assembled;
  if (Lang == Language::SPIRVAssembly) {
    if (Error E = spirv::assemble(Bytes).moveInto(Assembled))
      return std::move(E);
    Bytes = Assembled;
  }
  if (spirv::isKernel(Bytes))
    return readKernelSPIRV(Bytes, Source.getBufferIdentifier(), Options,
                           Context);
  spirv::ReaderOptions Reader = Options.SPIRV;
  Reader.EntryPoint = Options.EntryPoint;
  Reader.DebugLines = Options.DebugLines;
  return spirv::readModule(Bytes, Source.getBufferIdentifier(), Context,
                           Reader);
}

std::unique_ptr<Module> mali::readSource(MemoryBufferRef Source, Language Lang,
                                         const CompileOptions &Options,
                                         LLVMContext &Context,
                                         CompileResult &Result) {
  if (Lang == Language::Object || Lang == Language::MachineCode) {
    Result.addError(createStringError("the input is compiled already"));
    return nullptr;
  }

  std::optional<std::string> Translated;
  if (is_contained({Language::GLSL, Language::HLSL, Language::OpenCL}, Lang)) {
    Translated = runExternalFrontend(Source, Lang, Options, Result);
    if (!Translated)
      return nullptr;
    Source = MemoryBufferRef(*Translated, Source.getBufferIdentifier());
  }

  std::string Location;
  ModuleOrError M = isShader(Lang) ? readSPIRV(Source, Lang, Options, Context)
                    : isBitcode(Source.getBuffer())
                        ? readBitcode(Source, Context)
                        : readText(Source, Context, Location);
  if (M && Lang == Language::GLSL)
    recordVaryingNames(**M, Source.getBuffer(), Options.SPIRV.Limit);
  if (M && Lang == Language::OpenCL) {
    opencl::markDoubleLiterals(**M);
    opencl::stateSemantics(**M);
  }
  if (M)
    return std::move(*M);
  Result.Diagnostics.push_back(
      {Diagnostic::Error, Location, toString(M.takeError())});
  return nullptr;
}
