//===-- BifrostInstPrinter.cpp - Print Bifrost clauses --------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The text is that of Mesa's disassembler. Whatever it leaves out is printed
// only where the assembler would otherwise choose different bits.
//
//===----------------------------------------------------------------------===//

#include "BifrostClauseRules.h"
#include "BifrostSyntax.h"
#include "MaliMCTargetDesc.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Bifrost;

static bool readsConstant(const Tuple &Tup, Selector Sel) {
  return (Sel == FAULow || Sel == FAUHigh) && getConstantIndex(Tup.FAU);
}

/// Whether the value of a constant operand is enough to find it again: it is
/// neither relative in some unusual way nor a second copy of the low word.
static bool isKnownByValue(const Clause &C, const Tuple &Tup,
                           const TupleInst &I, unsigned Position) {
  const ClauseConstant &K = C.Constants[*getConstantIndex(Tup.FAU)];
  if (I.Selectors[Position] == FAULow)
    return K.Mode == PCMode::None || K.Mode == PCMode::High;
  if (K.Mode != PCMode::None)
    return I.source(Position).isExpr();
  return Hi_32(K.Bits) != (Lo_32(K.Bits) | (Tup.FAU & 15));
}

/// What the assembler would make of the text of \p C with only \p Hints.
static std::optional<Clause> reassemble(Clause C, LayoutHints Hints) {
  for (Tuple &Tup : C.Tuples)
    for (TupleInst *I : Tup.instructions())
      for (unsigned P = 0; P != I->encoding().Selectors.size(); ++P) {
        Selector &Sel = I->Selectors[P];
        if (readsConstant(Tup, Sel) ? isKnownByValue(C, Tup, *I, P)
                                    : Sel != Stage)
          Sel = NoSelector;
      }
  if (layOutClause(C, Hints))
    return std::nullopt;
  return C;
}

static bool hasSameConstants(const Clause &A, const Clause &B) {
  return A.InlineModifiers == B.InlineModifiers &&
         equal(A.Constants, B.Constants,
               [](const ClauseConstant &X, const ClauseConstant &Y) {
                 return X.Bits == Y.Bits;
               }) &&
         equal(A.Tuples, B.Tuples, [](const Tuple &X, const Tuple &Y) {
           return X.FAU == Y.FAU ||
                  !(getConstantIndex(X.FAU) || getConstantIndex(Y.FAU));
         });
}

static LayoutHints getNeededHints(const Clause &C) {
  constexpr uint8_t AllTuples = 0xff;
  LayoutHints Hints;
  std::optional<Clause> Guess = reassemble(C, Hints);
  if (!Guess || !hasSameConstants(C, *Guess)) {
    Hints.Constants = true;
    for (auto [I, Tup] : enumerate(C.Tuples))
      Hints.FAU |= getConstantIndex(Tup.FAU).has_value() << I;
    Guess = reassemble(C, Hints);
  }
  if (!Guess)
    return {true, AllTuples, AllTuples};
  for (auto [I, Actual, Guessed] : enumerate(C.Tuples, Guess->Tuples)) {
    Hints.FAU |= (Actual.FAU != Guessed.FAU) << I;
    Hints.Ports |= (Actual.Ports != Guessed.Ports) << I;
  }
  return Hints;
}

namespace {

class ClausePrinter {
public:
  ClausePrinter(const MCInst &Bundle, const MCAsmInfo &MAI, raw_ostream &OS)
      : C(readBundle(Bundle)), Hints(getNeededHints(C)), MAI(MAI), OS(OS) {}
  void print(const MCSubtargetInfo &STI);

private:
  void printHeader();
  void printClauseLayout();
  void printTupleLayout(unsigned Index);
  void printInstruction(const Tuple &Tup, const TupleInst &I);
  void printModifiers(const TupleInst &I, int Source);
  void printSource(const Tuple &Tup, const TupleInst &I, unsigned Position);
  void printFAUWord(uint8_t FAU, bool High);
  void printTarget(const MCExpr &Address);
  void printAddress(const MCExpr &Address);

  const Clause C;
  const LayoutHints Hints;
  const MCAsmInfo &MAI;
  raw_ostream &OS;
};

} // namespace

void ClausePrinter::print(const MCSubtargetInfo &STI) {
  if (C.Address)
    OS << getClauseLabel(*C.Address) << ":\n";
  printHeader();
  printClauseLayout();
  if (checkClause(C, STI))
    OS << "unchecked ";
  OS << "\n{\n";
  for (auto [Index, Tup] : enumerate(C.Tuples)) {
    printTupleLayout(Index);
    for (const TupleInst *I : Tup.instructions())
      printInstruction(Tup, *I);
  }
  OS << "}\n";
}

void ClausePrinter::printHeader() {
  const ClauseHeader &H = C.Header;
  auto Word = [&](StringRef Text, bool IsPresent = true) {
    if (IsPresent && !Text.empty())
      OS << Text << ' ';
  };
  OS << "ds(" << unsigned(H.Slot) << ") ";
  Word("osrb", H.StagingBarrier);
  Word(FlowNames[unsigned(H.FlowControl)]);
  Word("inf_suppress", H.SuppressInf);
  Word("nan_suppress", H.SuppressNaN);
  Word(FlushNames[unsigned(H.Flush)]);
  Word(ExceptionNames[H.Exceptions]);
  Word(MessageNames[unsigned(H.Message)]);
  Word("td", H.TerminateDiscarded);
  Word("ncph", H.Prefetch);
  if (H.NextMessage != MessageType::None)
    OS << "next_" << MessageNames[unsigned(H.NextMessage)] << ' ';
  if (H.Wait) {
    OS << "dwb(";
    ListSeparator Comma;
    for (unsigned Slot = 0; H.Wait >> Slot; ++Slot)
      if (H.Wait >> Slot & 1)
        OS << Comma << Slot;
    OS << ") ";
  }
}

static bool hasStaging(const TupleInst &I) {
  return I.desc().StagingReads || I.desc().StagingWrites;
}

void ClausePrinter::printClauseLayout() {
  if (C.Header.Staging &&
      none_of(C.Tuples, [](const Tuple &Tup) { return hasStaging(Tup.ADD); }))
    OS << "staging(r" << unsigned(C.Header.Staging) << ") ";
  if (!Hints.Constants)
    return;
  OS << "constants(";
  interleaveComma(C.Constants, OS, [&](const ClauseConstant &K) {
    OS << format_hex(K.Bits, 18);
  });
  OS << ") ";
  if (C.InlineModifiers)
    OS << "modifiers(" << format_hex(C.InlineModifiers, 4) << ") ";
}

void ClausePrinter::printTupleLayout(unsigned Index) {
  const Tuple &Tup = C.Tuples[Index];
  if (Hints.Ports >> Index & 1) {
    OS << "    ports(";
    interleaveComma(Tup.Ports, OS, [&](std::optional<uint8_t> Reg) {
      if (Reg)
        OS << 'r' << unsigned(*Reg);
      else
        OS << '-';
    });
    OS << ")\n";
  }
  if (Hints.FAU >> Index & 1)
    OS << "    fau(" << format_hex(Tup.FAU, 4) << ")\n";
}

void ClausePrinter::printInstruction(const Tuple &Tup, const TupleInst &I) {
  const Encoding &Enc = I.encoding();
  OS << "    " << Enc.Mnemonic;
  printModifiers(I, -1);
  OS << ' ';
  if (I.Dest)
    OS << 'r' << unsigned(*I.Dest) << ':';
  OS << (&I == &Tup.FMA ? "t0" : "t1");
  if (I.DestMask != WriteFull)
    OS << (I.DestMask == WriteLow ? ".h0" : ".h1");

  for (auto [Position, Fld] : enumerate(Enc.Selectors)) {
    OS << ", ";
    printSource(Tup, I, Position);
    if (Fld.Source >= 0)
      printModifiers(I, Fld.Source);
  }
  for (const ImmediateField &Imm : Enc.Immediates)
    OS << ", " << Imm.Name << ':' << getModifier(I.Inst, Imm.Operand);
  if (hasStaging(I))
    OS << ", @r" << unsigned(C.Header.Staging);
  OS << '\n';
}

void ClausePrinter::printModifiers(const TupleInst &I, int Source) {
  for (const Modifier &Mod : I.encoding().Modifiers)
    if (Mod.Source == Source)
      if (int Index = *Mod.get(I.Inst); Index != Mod.Silent)
        OS << '.' << Mod.option(Index).Text;
}

void ClausePrinter::printSource(const Tuple &Tup, const TupleInst &I,
                                unsigned Position) {
  Selector Sel = I.Selectors[Position];
  MCOperand Op = I.source(Position);
  if (Sel <= Port2)
    OS << 'r' << unsigned(*Tup.Ports[Sel]);
  else if (Sel == Stage)
    OS << (&I == &Tup.FMA ? "#0" : "t");
  else if (Sel >= PreviousFMA)
    OS << (Sel == PreviousFMA ? "t0" : "t1");
  else if (!readsConstant(Tup, Sel) || !isKnownByValue(C, Tup, I, Position))
    printFAUWord(Tup.FAU, Sel == FAUHigh);
  else if (Op.isExpr())
    printTarget(*Op.getExpr());
  else
    OS << format("0x%08x /* %f */", Lo_32(Op.getImm()),
                 double(bit_cast<float>(Lo_32(Op.getImm()))));
}

void ClausePrinter::printFAUWord(uint8_t FAU, bool High) {
  if (FAU >= FAUFirstUniform)
    OS << 'u' << FAU - FAUFirstUniform << (High ? ".w1" : ".w0");
  else
    OS << (getConstantIndex(FAU) ? "fau" : SpecialNames[FAU])
       << (High ? ".y" : ".x");
}

void ClausePrinter::printTarget(const MCExpr &Address) {
  printAddress(Address);
  const auto *Label = dyn_cast<MCSymbolRefExpr>(&Address);
  if (Label && C.Address &&
      Label->getSymbol().getName() == getClauseLabel(*C.Address))
    OS << " /* XXX: likely an infinite loop */";
}

void ClausePrinter::printAddress(const MCExpr &Address) {
  if (const auto *Sum = dyn_cast<MCBinaryExpr>(&Address)) {
    printAddress(*Sum->getLHS());
    int64_t Offset = cast<MCConstantExpr>(Sum->getRHS())->getValue();
    OS << (Offset < 0 ? " - " : " + ") << AbsoluteValue(Offset);
    return;
  }
  const MCSymbol &Symbol = cast<MCSymbolRefExpr>(Address).getSymbol();
  StringRef Name = Symbol.getName();
  if (isOperandName(Name) || isDigit(Name.front()))
    OS << '"' << Name << '"';
  else
    Symbol.print(OS, &MAI);
}

void Bifrost::printClause(const MCInst &Inst, const MCAsmInfo &MAI,
                          const MCSubtargetInfo &STI, raw_ostream &OS) {
  if (Inst.getOpcode() == BI_PADDING)
    OS << "\t.zero\t" << Inst.getOperand(0).getImm();
  else
    ClausePrinter(Inst, MAI, OS).print(STI);
}
