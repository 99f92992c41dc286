//===-- BifrostAsmParser.cpp - Parse Bifrost clauses ----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The parser encodes what is written, and never moves an instruction. LLVM's
// lexer would take operands such as `#0.neg` for floats, so it only splits the
// clause into lines, which a small scanner then reads.
//
//===----------------------------------------------------------------------===//

#include "BifrostAsmParser.h"
#include "MCTargetDesc/BifrostClauseRules.h"
#include "MCTargetDesc/BifrostSyntax.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Bifrost;

namespace {

/// What is left of one line. Every function skips spaces and comments.
class Scanner {
public:
  explicit Scanner(StringRef Text = {}) : Text(Text) {}

  SMLoc loc() { return SMLoc::getFromPointer(rest().data()); }
  bool atEnd() { return rest().empty(); }
  bool consume(StringRef Prefix) { return rest().consume_front(Prefix); }
  bool number(uint64_t &Value) { return !rest().consumeInteger(0, Value); }

  /// Letters, digits and any of \p Extra.
  StringRef word(StringRef Extra = "_") {
    StringRef Word = rest().take_while(
        [&](char C) { return isAlnum(C) || Extra.contains(C); });
    Text = Text.drop_front(Word.size());
    return Word;
  }

  /// Consumes the words of \p Phrase if they all come next.
  bool consumeWords(StringRef Phrase) {
    Scanner Ahead = *this;
    for (StringRef Word : split(Phrase, ' '))
      if (Word.empty() || Ahead.word() != Word)
        return false;
    *this = Ahead;
    return true;
  }

  StringRef &rest() {
    while ((Text = Text.ltrim()).starts_with("/*"))
      Text = Text.drop_front(std::min(Text.find("*/", 2), Text.size() - 2) + 2);
    return Text;
  }

private:
  StringRef Text;
};

/// As in all of LLVM's parsers, functions return true on an error.
class ClauseParser {
public:
  ClauseParser(MCAsmParser &Parser, const MCSubtargetInfo &STI)
      : Parser(Parser), STI(STI) {}
  bool parse(SMLoc NameLoc, MCInst &Bundle);

private:
  bool error(const Twine &Text) { return Parser.Error(Line.loc(), Text); }
  bool expect(StringRef Text);
  bool parseNumber(uint64_t Max, uint64_t &Value);
  bool parseGPR(uint8_t &Number);
  bool parseList(function_ref<bool()> ParseItem);
  template <typename ValueT>
  bool parseName(ArrayRef<StringLiteral> Names, ValueT &Value,
                 StringRef Prefix = "");

  bool nextLine();
  bool parseLines();
  bool parseHeader();
  bool parseHeaderItem();
  bool parseTuple();
  bool parsePorts(Tuple &Tup);
  bool parseInstruction(TupleInst &I, bool IsFMA);
  bool parseMnemonic(TupleInst &I, bool IsFMA);
  bool parseModifiers(TupleInst &I, int Source);
  bool parseDest(TupleInst &I, bool IsFMA);
  bool parseSource(MCOperand &Op, Selector &Sel, bool IsFMA);
  bool parseFAUWord(bool IsUniform, bool &High);
  bool parseAddress(MCOperand &Op);
  bool report(const Violation &Broken, SMLoc HeaderLoc);

  MCAsmParser &Parser;
  const MCSubtargetInfo &STI;
  Scanner Line;
  Clause C;
  LayoutHints Hints;
  bool IsChecked = true;
  bool HasFlow = false;
  bool IsClosed = false;
  /// Of each instruction, in order.
  SmallVector<SMLoc, 2 * MaxTuples> Locations;
};

} // namespace

//===----------------------------------------------------------------------===//
// Small items
//===----------------------------------------------------------------------===//

bool ClauseParser::expect(StringRef Text) {
  return !Line.consume(Text) && error("expected '" + Text + "'");
}

bool ClauseParser::parseNumber(uint64_t Max, uint64_t &Value) {
  SMLoc Loc = Line.loc();
  return (!Line.number(Value) || Value > Max) &&
         Parser.Error(Loc, "expected a number from 0 to " + Twine(Max));
}

bool ClauseParser::parseGPR(uint8_t &Number) {
  SMLoc Loc = Line.loc();
  unsigned Found = getNumberAfter("r", Line.word()).value_or(NumGPRs);
  Number = Found;
  return Found >= NumGPRs &&
         Parser.Error(Loc, "expected a register from r0 to r63");
}

bool ClauseParser::parseList(function_ref<bool()> ParseItem) {
  if (expect("("))
    return true;
  if (Line.consume(")"))
    return false;
  do {
    if (ParseItem())
      return true;
  } while (Line.consume(","));
  return expect(")");
}

/// Unlike the rest, returns whether it found one of \p Names.
template <typename ValueT>
bool ClauseParser::parseName(ArrayRef<StringLiteral> Names, ValueT &Value,
                             StringRef Prefix) {
  for (auto [Index, Name] : enumerate(Names))
    if (!Name.empty() && Line.consumeWords((Prefix + Name).str())) {
      Value = static_cast<ValueT>(Index);
      return true;
    }
  return false;
}

/// Takes the next line that has any text, unless this one has some left.
bool ClauseParser::nextLine() {
  while (Line.atEnd()) {
    if (Parser.getTok().is(AsmToken::Eof))
      return Parser.TokError("the clause has no closing '}'");
    if (Parser.getTok().is(AsmToken::EndOfStatement))
      Parser.Lex();
    else
      Line = Scanner(Parser.parseStringToEndOfStatement());
  }
  IsClosed = Line.rest().ends_with("}");
  return false;
}

//===----------------------------------------------------------------------===//
// The header
//===----------------------------------------------------------------------===//

bool ClauseParser::parseHeaderItem() {
  ClauseHeader &H = C.Header;
  const std::pair<StringRef, bool *> Flags[] = {
      {"osrb", &H.StagingBarrier},
      {"inf_suppress", &H.SuppressInf},
      {"nan_suppress", &H.SuppressNaN},
      {"td", &H.TerminateDiscarded},
      {"ncph", &H.Prefetch}};
  for (auto [Name, Flag] : Flags)
    if (Line.consumeWords(Name)) {
      *Flag = true;
      return false;
    }
  if (!HasFlow && (HasFlow = parseName(FlowNames, H.FlowControl)))
    return false;
  if (parseName(FlushNames, H.Flush) ||
      parseName(ExceptionNames, H.Exceptions) ||
      parseName(MessageNames, H.Message) ||
      parseName(MessageNames, H.NextMessage, "next_"))
    return false;

  uint64_t Value = 0;
  if (Line.consumeWords("dwb"))
    return parseList([&] {
      if (parseNumber(BarrierSlot, Value))
        return true;
      H.Wait |= 1 << Value;
      return false;
    });
  if (Line.consumeWords("staging"))
    return expect("(") || parseGPR(H.Staging) || expect(")");
  if (Line.consumeWords("constants")) {
    Hints.Constants = true;
    return parseList([&] {
      SMLoc Loc = Line.loc();
      if (parseNumber(UINT64_MAX, Value))
        return true;
      C.Constants.push_back({Value});
      return Value % 16 &&
             Parser.Error(Loc, "a stored constant has no low four bits");
    });
  }
  if (Hints.Constants && Line.consumeWords("modifiers")) {
    if (expect("(") || parseNumber(UINT8_MAX, Value))
      return true;
    C.InlineModifiers = Value;
    return expect(")");
  }
  if (Line.consumeWords("unchecked")) {
    IsChecked = false;
    return false;
  }
  return error("expected a word of the clause header, or '{'");
}

bool ClauseParser::parseHeader() {
  uint64_t Slot;
  if (nextLine() || expect("(") || parseNumber(BarrierSlot, Slot) ||
      expect(")"))
    return true;
  C.Header.Slot = Slot;
  while (true) {
    if (nextLine())
      return true;
    if (Line.rest().starts_with("{"))
      break;
    if (parseHeaderItem())
      return true;
  }
  if (!HasFlow)
    return error("the header needs its flow control, such as 'nbb' or 'eos'");
  return expect("{");
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

bool ClauseParser::parseMnemonic(TupleInst &I, bool IsFMA) {
  if (!Line.rest().starts_with(IsFMA ? "*" : "+"))
    return error(IsFMA ? "expected an FMA instruction, which starts with '*'"
                       : "expected an ADD instruction, which starts with '+'");
  StringRef &Text = Line.rest();
  for (const Encoding &Enc : getAllEncodings()) {
    StringRef Rest = Text;
    if (Rest.consume_front(Enc.Mnemonic) &&
        (Rest.empty() || !(isAlnum(Rest[0]) || Rest[0] == '_'))) {
      I.Inst = createInst(Enc.Opcode);
      Text = Rest;
      return false;
    }
  }
  return error("unknown instruction");
}

/// Modifiers may come in any order.
bool ClauseParser::parseModifiers(TupleInst &I, int Source) {
  SmallVector<const Modifier *, 8> Open;
  for (const Modifier &Mod : I.encoding().Modifiers)
    if (Mod.Source == Source)
      Open.push_back(&Mod);

  while (Line.consume(".")) {
    SMLoc Loc = Line.loc();
    StringRef Word = Line.word();
    auto FindOption = [&](const Modifier *Mod) {
      return find_if(Mod->Options, [&](const ModifierOption &Option) {
        return !Word.empty() && Option.Text == Word;
      });
    };
    auto *Mod = find_if(Open, [&](const Modifier *Candidate) {
      return FindOption(Candidate) != Candidate->Options.end();
    });
    if (Mod == Open.end())
      return Parser.Error(Loc, "invalid modifier '." + Word + "'");
    (*Mod)->set(I.Inst, FindOption(*Mod) - (*Mod)->Options.begin());
    Open.erase(Mod);
  }

  for (const Modifier *Mod : Open) {
    if (Mod->Silent >= 0) {
      Mod->set(I.Inst, Mod->Silent);
      continue;
    }
    SmallVector<StringRef> Names;
    for (const ModifierOption &Option : Mod->Options)
      if (!Option.Text.empty())
        Names.push_back(Option.Text);
    return error("expected one of the modifiers ." + join(Names, ", ."));
  }
  return false;
}

bool ClauseParser::parseDest(TupleInst &I, bool IsFMA) {
  if (Line.rest().starts_with("r") &&
      (parseGPR(I.Dest.emplace()) || expect(":")))
    return true;
  if (expect(IsFMA ? "t0" : "t1"))
    return true;
  if (I.Dest && Line.consume(".h0"))
    I.DestMask = WriteLow;
  else if (I.Dest && Line.consume(".h1"))
    I.DestMask = WriteHigh;
  return false;
}

bool ClauseParser::parseFAUWord(bool IsUniform, bool &High) {
  High = Line.consume(IsUniform ? ".w1" : ".y");
  return !High && !Line.consume(IsUniform ? ".w0" : ".x") &&
         error(IsUniform ? "expected '.w0' or '.w1'" : "expected '.x' or '.y'");
}

bool ClauseParser::parseAddress(MCOperand &Op) {
  SMLoc Loc = Line.loc();
  StringRef Name;
  if (Line.consume("\""))
    std::tie(Name, Line.rest()) = Line.rest().split('"');
  else
    Name = Line.word("_.$");
  if (Name.empty())
    return Parser.Error(Loc, "expected a source");

  MCContext &Ctx = Parser.getContext();
  const MCExpr *Address =
      MCSymbolRefExpr::create(Ctx.getOrCreateSymbol(Name), Ctx, Loc);
  if (bool IsNegative = Line.consume("-"); IsNegative || Line.consume("+")) {
    uint64_t Offset;
    if (parseNumber(INT32_MAX, Offset))
      return true;
    Address = MCBinaryExpr::createAdd(
        Address, MCConstantExpr::create(IsNegative ? -Offset : Offset, Ctx),
        Ctx, Loc);
  }
  Op = MCOperand::createExpr(Address);
  return false;
}

bool ClauseParser::parseSource(MCOperand &Op, Selector &Sel, bool IsFMA) {
  Scanner Start = Line;
  StringRef Word = Line.word("_#");
  auto Fail = [&](const Twine &Text) {
    return Parser.Error(Start.loc(), Text);
  };
  bool High = false;
  Op = MCOperand::createImm(0);

  if (Word == "#0" && !Line.rest().starts_with(".x") &&
      !Line.rest().starts_with(".y")) {
    Sel = Stage;
    return !IsFMA && Fail("the ADD unit reads zero as '#0.x'");
  }
  if (!isOperandName(Word)) {
    Line = Start;
    if (Word.empty() || !isDigit(Word[0]))
      return parseAddress(Op);
    uint64_t Value;
    if (parseNumber(UINT32_MAX, Value))
      return true;
    Op = MCOperand::createImm(Value);
    return false;
  }
  if (Word[0] == 't') {
    Op = MCOperand::createReg(Word == "t" ? Mali::T : Word == "t0" ? T0 : T1);
    return IsFMA && Word == "t" && Fail("the FMA unit cannot read 't'");
  }
  if (Word[0] == 'r') {
    Line = Start;
    uint8_t Number;
    if (parseGPR(Number))
      return true;
    Op = MCOperand::createReg(getGPR(Number));
    return false;
  }

  std::optional<unsigned> Uniform = getNumberAfter("u", Word);
  if (Uniform > unsigned(UINT8_MAX - FAUFirstUniform))
    return Fail("there is no such uniform slot");
  if (parseFAUWord(Uniform.has_value(), High))
    return true;
  if (Word == "fau") {
    Sel = High ? FAUHigh : FAULow;
    return false;
  }
  uint8_t FAU = Uniform ? FAUFirstUniform + *Uniform
                        : find(SpecialNames, Word) - SpecialNames;
  Op = MCOperand::createReg(getFAURegister(FAU, High));
  return false;
}

bool ClauseParser::parseInstruction(TupleInst &I, bool IsFMA) {
  if (nextLine())
    return true;
  Locations.push_back(Line.loc());
  if (parseMnemonic(I, IsFMA) || parseModifiers(I, -1) || parseDest(I, IsFMA))
    return true;

  const Encoding &Enc = I.encoding();
  for (auto [Fld, Sel] : zip_first(Enc.Selectors, I.Selectors)) {
    MCOperand Op;
    if (expect(",") ||
        (Fld.Source == ZeroSource ? expect("#0") : parseSource(Op, Sel, IsFMA)))
      return true;
    if (Fld.Source == ZeroSource)
      Sel = Stage;
    else
      *getNamedOperand(I.Inst, Fld.operandName()) = Op;
    if (Fld.Source >= 0 && parseModifiers(I, Fld.Source))
      return true;
  }
  for (const ImmediateField &Imm : Enc.Immediates) {
    uint64_t Value;
    if (expect(",") || expect(Imm.Name) || expect(":") ||
        parseNumber(Imm.Max, Value))
      return true;
    getNamedOperand(I.Inst, Imm.Operand)->setImm(Value);
  }
  if ((I.desc().StagingReads || I.desc().StagingWrites) &&
      (expect(",") || expect("@") || parseGPR(C.Header.Staging)))
    return true;
  return !Line.atEnd() && !Line.rest().starts_with("}") &&
         error("unexpected text after the instruction");
}

//===----------------------------------------------------------------------===//
// Clauses
//===----------------------------------------------------------------------===//

bool ClauseParser::parsePorts(Tuple &Tup) {
  auto *Port = Tup.Ports.begin();
  return parseList([&] {
    if (Port == Tup.Ports.end())
      return error("a tuple has three read ports");
    std::optional<uint8_t> &Reg = *Port++;
    return !Line.consume("-") && parseGPR(Reg.emplace());
  });
}

bool ClauseParser::parseTuple() {
  if (C.Tuples.size() == MaxTuples)
    return error("a clause has at most " + Twine(MaxTuples) + " tuples");
  unsigned Bit = 1 << C.Tuples.size();
  Tuple &Tup = C.Tuples.emplace_back();
  if (Line.consumeWords("ports")) {
    Hints.Ports |= Bit;
    if (parsePorts(Tup) || nextLine())
      return true;
  }
  if (Line.consumeWords("fau")) {
    Hints.FAU |= Bit;
    uint64_t Index;
    if (expect("(") || parseNumber(UINT8_MAX, Index) || expect(")"))
      return true;
    Tup.FAU = Index;
  }
  return parseInstruction(Tup.FMA, /*IsFMA=*/true) ||
         parseInstruction(Tup.ADD, /*IsFMA=*/false);
}

bool ClauseParser::parseLines() {
  if (parseHeader())
    return true;
  do {
    if (nextLine() || parseTuple() || nextLine())
      return true;
  } while (!Line.consume("}"));
  IsClosed = true;
  return !Line.atEnd() && error("unexpected text after the clause");
}

bool ClauseParser::report(const Violation &Broken, SMLoc HeaderLoc) {
  SMLoc Loc = HeaderLoc;
  for (auto [Index, Tup] : enumerate(C.Tuples))
    if (is_contained(Tup.instructions(), Broken.Culprit))
      Loc = Locations[2 * Index + (Broken.Culprit == &Tup.ADD)];
  return Parser.Error(Loc, Broken.describe());
}

bool ClauseParser::parse(SMLoc NameLoc, MCInst &Bundle) {
  if (parseLines()) {
    // The rest of the clause would only give more errors.
    while (!IsClosed && Parser.getTok().isNot(AsmToken::Eof)) {
      IsClosed = Parser.getTok().is(AsmToken::RCurly);
      Parser.getLexer().Lex();
    }
    return true;
  }

  bindResults(C);
  std::optional<Violation> Broken = layOutClause(C, Hints);
  if (!Broken && IsChecked)
    Broken = checkClause(C, STI);
  if (Broken)
    return report(*Broken, NameLoc);
  Bundle = createBundle(C, Parser.getContext());
  return Parser.parseEOL();
}

bool Bifrost::parseClause(MCAsmParser &Parser, const MCSubtargetInfo &STI,
                          SMLoc NameLoc, MCInst &Bundle) {
  return ClauseParser(Parser, STI).parse(NameLoc, Bundle);
}
