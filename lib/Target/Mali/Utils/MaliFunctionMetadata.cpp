//===-- MaliFunctionMetadata.cpp - ProgramInfo on a function --------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Kept apart from the rest of the metadata code so that a program that only
// loads objects does not link LLVM's IR.
//
//===----------------------------------------------------------------------===//

#include "MaliMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::Mali;

static constexpr StringLiteral ProgramKind = "mali.program";
static constexpr StringLiteral GlobalsName = "mali.globals";

/// Empty, which parses as an error, unless \p Node holds one string.
static StringRef getText(const MDNode &Node) {
  if (Node.getNumOperands() == 1)
    if (auto *Text = dyn_cast_or_null<MDString>(Node.getOperand(0)))
      return Text->getString();
  return "";
}

static MDNode *makeText(LLVMContext &Context, StringRef Text) {
  return MDNode::get(Context, MDString::get(Context, Text));
}

ProgramInfo Mali::readProgramInfo(const Function &F) {
  ProgramInfo Info;
  if (const MDNode *Node = F.getMetadata(ProgramKind))
    if (Error E = parseProgramInfo(getText(*Node)).moveInto(Info))
      F.getContext().diagnose(
          DiagnosticInfoUnsupported(F, toString(std::move(E))));

  Info.Name = F.getName().str();
  StringRef StageName = F.getFnAttribute("mali-stage").getValueAsString();
  for (Stage S : {Stage::Compute, Stage::Vertex, Stage::Fragment, Stage::Blend})
    if (StageName == getName(S))
      Info.Stage = S;
  return Info;
}

void Mali::writeProgramInfo(Function &F, const ProgramInfo &Info) {
  // Left out, so that it cannot disagree with the function's.
  ProgramInfo Stored = Info;
  Stored.Name.clear();
  F.setMetadata(ProgramKind,
                makeText(F.getContext(), printProgramInfo(Stored)));
}

GlobalSegment Mali::readGlobalSegment(const Module &M) {
  GlobalSegment Segment;
  const NamedMDNode *List = M.getNamedMetadata(GlobalsName);
  if (List && List->getNumOperands() != 0)
    if (Error E =
            parseGlobalSegment(getText(*List->getOperand(0))).moveInto(Segment))
      M.getContext().emitError(toString(std::move(E)));
  return Segment;
}

void Mali::writeGlobalSegment(Module &M, const GlobalSegment &Segment) {
  NamedMDNode *List = M.getOrInsertNamedMetadata(GlobalsName);
  List->clearOperands();
  List->addOperand(makeText(M.getContext(), printGlobalSegment(Segment)));
}
