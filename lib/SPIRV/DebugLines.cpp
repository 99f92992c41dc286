//===-- DebugLines.cpp - Line tables --------------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DebugLines.h"
#include "llvm/IR/Module.h"
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

using namespace llvm;
using namespace mali::spirv;

static bool isDebugInfo(const ShaderModule &Source, Inst I,
                        NonSemanticShaderDebugInfo100Instructions Which) {
  return I.opcode() == spv::OpExtInst && I[3] == Which &&
         Source.instructionSet(I[2]) == InstructionSet::DebugInfo;
}

DebugLines::DebugLines(const ShaderModule &Source, Module &Output)
    : Source(Source), Builder(Output) {
  Id First = 0, Last = 0;
  for (Inst I : Source.globals()) {
    if (I.opcode() == spv::OpSource && I[2])
      Texts[Last = I[2]] = I.string(3);
    else if (I.opcode() == spv::OpSourceContinued)
      Texts[Last] += I.string(0);
    else if (isDebugInfo(Source, I, NonSemanticShaderDebugInfo100DebugSource) &&
             I[5])
      Texts[Last = I[4]] = Source.definition(I[5]).string(1);
    else if (isDebugInfo(Source, I,
                         NonSemanticShaderDebugInfo100DebugSourceContinued))
      Texts[Last] += Source.definition(I[4]).string(1);
    if (!First)
      First = Last;
  }

  DIFile *Main = First ? file(First) : Builder.createFile(Output.getName(), "");
  Unit = Builder.createCompileUnit(dwarf::DW_LANG_GLSL, Main, "SPIR-V",
                                   /*isOptimized=*/true, "", 0, "",
                                   DICompileUnit::LineTablesOnly);
  Output.addModuleFlag(Module::Warning, "Debug Info Version",
                       DEBUG_METADATA_VERSION);
  Output.addModuleFlag(Module::Max, "Dwarf Version", 5);
}

DIFile *DebugLines::file(Id Name) {
  DIFile *&File = Files[Name];
  if (File)
    return File;
  StringRef Text = Texts[Name];
  // glslang puts its options ahead of the text, and then restarts the count.
  if (Text.starts_with("// OpModuleProcessed"))
    Text = Text.split("#line 1\n").second;
  File = Builder.createFile(Source.definition(Name).string(1), "", std::nullopt,
                            Text.empty() ? std::nullopt : std::optional(Text));
  return File;
}

DebugLoc DebugLines::startFunction(Function &F) {
  Subprogram = Builder.createFunction(
      Unit, F.getName(), "", Unit->getFile(), 0,
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({})), 0,
      DINode::FlagZero,
      DISubprogram::SPFlagDefinition | DISubprogram::SPFlagOptimized);
  F.setSubprogram(Subprogram);
  return location(0, 0, 0);
}

DebugLoc DebugLines::location(Id File, unsigned Line, unsigned Column) {
  DIScope *Scope = Subprogram;
  if (File && file(File) != Subprogram->getFile())
    Scope = Builder.createLexicalBlockFile(Subprogram, file(File));
  return DILocation::get(Subprogram->getContext(), Line, Column, Scope);
}

std::optional<DebugLoc> DebugLines::location(Inst I) {
  if (I.opcode() == spv::OpLine)
    return location(I[0], I[1], I[2]);
  if (I.opcode() == spv::OpNoLine ||
      isDebugInfo(Source, I, NonSemanticShaderDebugInfo100DebugNoLine))
    return location(0, 0, 0);
  if (isDebugInfo(Source, I, NonSemanticShaderDebugInfo100DebugLine))
    // The operands are a DebugSource and integer constants.
    return location(Source.definition(I[4])[4], Source.definition(I[5])[2],
                    Source.definition(I[7])[2]);
  return std::nullopt;
}
