//===-- ValhallOperands.cpp - Operands as they are written ----------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's lexer takes 0x0.neg for a broken float, so all but expressions are
// read from the characters, and the lexer is then moved past them.
//
//===----------------------------------------------------------------------===//

#include "ValhallOperands.h"
#include "MCTargetDesc/MaliInstPrinter.h"
#include "MCTargetDesc/MaliMCTargetDesc.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/Support/Casting.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Valhall;

namespace {

class OperandReader {
public:
  OperandReader(MCAsmParser &Parser, WrittenOperand &Op)
      : Parser(Parser), MRI(getMCRegisterInfo()), Op(Op),
        Next(Parser.getTok().getLoc().getPointer()) {}

  bool read(bool MayBeLabel);

private:
  bool readExpression();
  bool readLiteral();
  bool readRegister(MCRegister &Reg);
  bool readRegisterRun();
  bool readSuffixes();
  StringRef readWord();
  bool consume(char C);
  void catchUp();
  bool error(const char *At, const Twine &Message) {
    return Parser.Error(SMLoc::getFromPointer(At), Message);
  }

  MCAsmParser &Parser;
  const MCRegisterInfo &MRI;
  WrittenOperand &Op;
  /// Source buffers end in a null character, which stops every scan.
  const char *Next;
};

} // namespace

bool OperandReader::consume(char C) {
  if (*Next != C)
    return false;
  ++Next;
  return true;
}

StringRef OperandReader::readWord() {
  const char *Start = Next;
  while (isAlnum(*Next) || *Next == '_')
    ++Next;
  return StringRef(Start, Next - Start);
}

void OperandReader::catchUp() {
  AsmLexer &Lexer = Parser.getLexer();
  while (Lexer.getTok().getLoc().getPointer() < Next ||
         Lexer.is(AsmToken::Comment))
    Lexer.Lex();
}

bool OperandReader::readExpression() {
  catchUp();
  const MCExpr *Expr;
  if (Parser.parseExpression(Expr))
    return true;
  if (Op.Kind != WrittenOperand::Label && Expr->evaluateAsAbsolute(Op.Value))
    return false;
  if (Op.Kind == WrittenOperand::Named)
    return Parser.Error(Op.Loc, "'" + Op.Name + "' must be a number");
  if (isa<MCConstantExpr>(Expr))
    return Parser.Error(Op.Loc, "expected a label or 'offset:'");
  Op.Expr = Expr;
  return false;
}

bool OperandReader::readLiteral() {
  StringRef Digits = readWord();
  StringRef Hex = Digits;
  uint32_t Value;
  if (Hex.consume_front_insensitive("0x") ? Hex.getAsInteger(16, Value)
                                          : Digits.getAsInteger(10, Value))
    return error(Digits.data(), "expected a 32-bit number");
  Op.Kind = WrittenOperand::Literal;
  Op.Value = Value;
  return false;
}

static MCRegister findRegister(StringRef Name, const MCRegisterInfo &MRI) {
  unsigned Number;
  if (!Name.drop_front().getAsInteger(10, Number)) {
    if (toLower(Name.front()) == 'r' && Number < NumGPRs)
      return getGPR(Number);
    if (toLower(Name.front()) == 'u' && Number <= U255 - U0)
      return getUniformReg(Number);
  }
  for (MCPhysReg Slot : MRI.getRegClass(FAU64RegClassID))
    if (Slot != ZERO &&
        Name.equals_insensitive(MaliInstPrinter::getRegisterName(Slot)))
      return Slot;
  return MCRegister();
}

/// Reads one word's name. Mesa has written '^' on either side of it.
bool OperandReader::readRegister(MCRegister &Reg) {
  Op.LastUse |= consume('^');
  StringRef Name = readWord();
  if (Name.empty())
    return error(Next, "expected an operand");
  Reg = findRegister(Name, MRI);
  if (!Reg)
    return error(Name.data(), "unknown register '" + Name + "'");
  Op.LastUse |= consume('^');
  if (getRegFile(Reg, MRI) != RegFile::Special)
    return false;

  const char *Dot = Next;
  StringRef Word = consume('.') ? readWord() : "";
  if (!Word.equals_insensitive("w0") && !Word.equals_insensitive("w1"))
    Next = Dot;
  Reg = MRI.getSubReg(Reg, Word.equals_insensitive("w1") ? sub1 : sub0);
  return false;
}

bool OperandReader::readRegisterRun() {
  if (readRegister(Op.Reg))
    return true;
  while (consume(':')) {
    const char *Start = Next;
    MCRegister Reg;
    if (readRegister(Reg))
      return true;
    if (MRI.getEncodingValue(Reg) != MRI.getEncodingValue(Op.Reg) + Op.Words++)
      return error(Start, "the registers must be consecutive");
  }
  return false;
}

bool OperandReader::readSuffixes() {
  while (consume('.')) {
    Op.Suffixes.push_back(readWord());
    if (Op.Suffixes.back().empty())
      return error(Next, "expected a modifier");
  }
  catchUp();
  return false;
}

bool OperandReader::read(bool MayBeLabel) {
  const char *Start = Next;
  Op.Loc = SMLoc::getFromPointer(Start);
  if (consume('#')) {
    Op.Kind = WrittenOperand::Constant;
    return readExpression();
  }
  if (consume('@')) {
    Op.Kind = WrittenOperand::Staging;
    if (isAlpha(*Next) || *Next == '^')
      return readRegisterRun() || readSuffixes();
    Op.Words = 0;
    return readSuffixes();
  }

  Op.Name = readWord();
  if (!Op.Name.empty() && consume(':') && !findRegister(Op.Name, MRI)) {
    Op.Kind = WrittenOperand::Named;
    return readExpression();
  }
  Next = Start;
  if (MayBeLabel) {
    Op.Kind = WrittenOperand::Label;
    return readExpression();
  }
  if (isDigit(*Next))
    return readLiteral() || readSuffixes();

  bool HasBrackets = consume('[');
  if (readRegisterRun())
    return true;
  if (HasBrackets && !consume(']'))
    return error(Next, "expected ']'");
  Op.LastUse |= consume('^');
  return readSuffixes();
}

bool Valhall::parseOperands(MCAsmParser &Parser, bool EndsInLabel,
                            SmallVectorImpl<WrittenOperand> &Operands) {
  if (Parser.getTok().is(AsmToken::EndOfStatement))
    return false;
  do {
    bool MayBeLabel = EndsInLabel && Operands.size() == 1;
    if (OperandReader(Parser, Operands.emplace_back()).read(MayBeLabel))
      return true;
  } while (Parser.parseOptionalToken(AsmToken::Comma));
  return Parser.check(Parser.getTok().isNot(AsmToken::EndOfStatement),
                      "expected ',' or the end of the line");
}
