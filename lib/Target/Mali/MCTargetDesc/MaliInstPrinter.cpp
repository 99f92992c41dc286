//===-- MaliInstPrinter.cpp - Prints Mali instructions --------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliInstPrinter.h"
#include "BifrostClause.h"
#include "MaliMCTargetDesc.h"
#include "ValhallEncoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Valhall;

#include "MaliGenAsmWriter.inc"

void MaliInstPrinter::printInst(const MCInst *Inst, uint64_t Address,
                                StringRef Annotation,
                                const MCSubtargetInfo &STI, raw_ostream &OS) {
  if (isBifrost(STI))
    Bifrost::printClause(*Inst, MAI, STI, OS);
  else
    printInstruction(Inst, Address, OS);
  printAnnotation(OS, Annotation);
}

void MaliInstPrinter::printRegName(raw_ostream &OS, MCRegister Reg) {
  OS << getRegisterName(Reg);
}

void MaliInstPrinter::printFirstWord(MCRegister Reg, raw_ostream &OS) {
  MCRegister First = MRI.getSubReg(Reg, sub0);
  printRegName(OS, First ? First : Reg);
}

static void printHex(uint32_t Value, raw_ostream &OS) {
  OS << "0x" << utohexstr(Value);
}

static void printChoice(const Field &F, int64_t Value, raw_ostream &OS) {
  const Choice *Chosen = F.findValue(Value);
  if (!Chosen)
    OS << ".<" << F.Name << ' ' << Value << '>';
  else if (!F.getDefault() || F.getDefault()->Code != Chosen->Code)
    OS << '.' << Chosen->Text;
}

void MaliInstPrinter::printSource(const MCInst &Inst, unsigned Operand,
                                  raw_ostream &OS) {
  const MCOperand &Op = Inst.getOperand(Operand);
  SourceMods Mods = SourceMods::unpack(Inst.getOperand(Operand + 1).getImm());
  if (Mods.LastUse)
    OS << '^';
  if (Op.isImm())
    printHex(Op.getImm(), OS);
  else if (MRI.isSubRegisterEq(ZERO, Op.getReg()))
    printHex(0, OS);
  else
    printFirstWord(Op.getReg(), OS);
  if (Mods.Neg)
    OS << ".neg";
  if (Mods.Abs)
    OS << ".abs";
  printChoice(getField(Inst, Operand + 1), Mods.Swz, OS);
  if (Mods.Not)
    OS << ".not";
}

void MaliInstPrinter::printField(const MCInst *Inst, unsigned Operand,
                                 raw_ostream &OS) {
  const Field &F = getField(*Inst, Operand);
  const MCOperand &Op = Inst->getOperand(Operand);
  switch (F.Kind) {
  case VAKindResult:
    return printFirstWord(Op.getReg(), OS);
  case VAKindStaging:
    OS << '@';
    return printRegName(OS, Op.getReg());
  case VAKindSource:
    return printSource(*Inst, Operand, OS);
  case VAKindResultMask:
  case VAKindModifier:
    return printChoice(F, Op.getImm(), OS);
  case VAKindUnsigned:
    OS << F.Name << ':';
    return printHex(Op.getImm(), OS);
  case VAKindSigned:
  case VAKindBranch:
    if (Op.isExpr())
      return MAI.printExpr(OS, *Op.getExpr());
    OS << "offset:" << Op.getImm();
    return;
  case VAKindConstant:
    OS << '#';
    if (Op.isExpr())
      return MAI.printExpr(OS, *Op.getExpr());
    return printHex(Op.getImm(), OS);
  case VAKindSourceMods:
    break;
  }
  llvm_unreachable("modifiers are printed with their source");
}

void MaliInstPrinter::printField(const MCInst *Inst, uint64_t, unsigned Operand,
                                 raw_ostream &OS) {
  printField(Inst, Operand, OS);
}

void MaliInstPrinter::printNameSuffix(const MCInst *Inst, unsigned Operand,
                                      raw_ostream &OS) {
  const Field &F = getField(*Inst, Operand);
  const Choice *Chosen = F.findValue(Inst->getOperand(Operand).getImm());
  if (Chosen && Chosen != F.getDefault())
    OS << '_' << StringRef(Chosen->Text).upper();
}
