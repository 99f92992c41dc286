//===-- ValhallChecks.cpp - Legal Valhall instructions --------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliMCTargetDesc.h"
#include "ValhallEncoding.h"
#include "llvm/ADT/Twine.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Valhall;

namespace {

/// Each check is one rule, and returns false after recording its problem.
class Checker {
public:
  explicit Checker(const MCInst &Inst)
      : Inst(Inst), Desc(*lookupInstrDesc(Inst.getOpcode())),
        Syntax(*lookupSyntax(Inst.getOpcode())) {}

  bool checkModifiers() { return checkValues() && checkCombinations(); }
  bool checkStaging();
  bool checkSources();
  bool checkVersion(const MCSubtargetInfo &STI);

  Problem Found;

private:
  bool checkValues();
  bool checkSourceMods(unsigned Operand);
  bool checkCombinations();
  bool widensLoad() const;
  unsigned getStagingLength(unsigned Operand) const;

  bool has(OpName Name) const { return hasNamedOperand(Desc.Opcode, Name); }
  int64_t get(OpName Name) const { return getModifier(Inst, Name); }
  bool fail(unsigned Operand, const Twine &Message) {
    Found = {Operand, Message.str()};
    return false;
  }
  bool fail(OpName Name, const Twine &Message) {
    return fail(getNamedOperandIdx(Desc.Opcode, Name), Message);
  }

  const MCInst &Inst;
  const InstrDesc &Desc;
  const InstrSyntax &Syntax;
};

} // namespace

bool Checker::checkSourceMods(unsigned Operand) {
  const SourceDesc &Source = getSourceDesc(Desc.Opcode, Operand);
  SourceMods Mods = SourceMods::unpack(Inst.getOperand(Operand).getImm());
  if (!Syntax.field(Operand).findValue(Mods.Swz))
    return fail(Operand, "this source has no such swizzle");
  if (Mods.Neg && !Source.Neg)
    return fail(Operand, "this source cannot take '.neg'");
  if (Mods.Abs && !Source.Abs)
    return fail(Operand, "this source cannot take '.abs'");
  if (Mods.Not && !Source.Not)
    return fail(Operand, "this source cannot take '.not'");
  return true;
}

bool Checker::checkValues() {
  for (unsigned I = 0; I != Syntax.NumFields; ++I) {
    const Field &F = Syntax.field(I);
    const MCOperand &Op = Inst.getOperand(I);
    if (F.Kind == VAKindSourceMods) {
      if (!checkSourceMods(I))
        return false;
    } else if (F.isImmediate()) {
      if (!Op.isImm() || F.fits(Op.getImm()))
        continue;
      int64_t Min = F.Kind == VAKindUnsigned ? 0 : minIntN(F.Size);
      int64_t Max = F.isSigned() ? maxIntN(F.Size) : maxUIntN(F.Size);
      return fail(I, "the value must be between " + Twine(Min) + " and " +
                         Twine(Max));
    } else if (F.NumChoices && !F.findValue(Op.getImm())) {
      return fail(I, Twine("there is no such ") + F.Name);
    }
  }
  return true;
}

bool Checker::widensLoad() const {
  switch (get(OpName::lane_dest)) {
  case LoadH0:
  case LoadH1:
    return Desc.AccessBytes < 2;
  case LoadW0:
    return Desc.AccessBytes < 4;
  case LoadD0:
    return true;
  default:
    return false;
  }
}

bool Checker::checkCombinations() {
  if (Desc.Op == OpIMULD)
    for (unsigned I = 0; I != Desc.NumSources; ++I)
      if (getSourceMods(Inst, I).Swz == SwizzleNone)
        return fail(SourceModNames[I],
                    "a factor is at most 32 bits, so name its part, as '.w0'");
  if (get(OpName::sqrt) && get(OpName::log))
    return fail(OpName::log, "'.sqrt' and '.log' exclude each other");
  if (get(OpName::extend) == ExtendSign && !widensLoad())
    return fail(OpName::extend, "a load that does not widen needs '.unsigned'");
  if (Desc.Message == MessageAtomic && get(OpName::offset) % Desc.AccessBytes)
    return fail(OpName::offset, "the offset must be a multiple of " +
                                    Twine(unsigned(Desc.AccessBytes)));
  return true;
}

/// The registers that a staging operand must have, or 0 if a descriptor
/// decides.
unsigned Checker::getStagingLength(unsigned Operand) const {
  const Field &F = Syntax.field(Operand);
  if (F.Size)
    return F.Size;
  if (has(OpName::vecsize)) {
    int64_t Format = get(OpName::register_format);
    bool IsPacked = Desc.Type == TypeF16 || Format == FormatF16 ||
                    Format == FormatS16 || Format == FormatU16;
    return divideCeil(get(OpName::vecsize) + 1, IsPacked ? 2 : 1);
  }
  if (F.ID == VAWritesTexels && has(OpName::write_mask) &&
      !has(OpName::secondary_register_width))
    return divideCeil(popcount<unsigned>(get(OpName::write_mask)),
                      get(OpName::register_width) ? 1 : 2);
  return 0;
}

bool Checker::checkStaging() {
  const MCRegisterInfo &MRI = getMCRegisterInfo();
  for (unsigned I = 0; I != Syntax.NumFields; ++I) {
    VAKind Kind = Syntax.field(I).Kind;
    if (Kind != VAKindStaging && Kind != VAKindResult)
      continue;
    MCRegister Reg = Inst.getOperand(I).getReg();
    unsigned Words = getRegWords(Reg, MRI);
    if (Words > 1 && getRegNumber(Reg, MRI) % 2)
      return fail(I, "two or more registers must start at an even one");
    unsigned Length = getStagingLength(I);
    if (Length && Words != Length)
      return fail(I, "expected " + Twine(Length) + " register" +
                         (Length == 1 ? "" : "s") + ", not " + Twine(Words));
  }
  return true;
}

bool Checker::checkSources() {
  const MCRegisterInfo &MRI = getMCRegisterInfo();
  FAUUsage Usage(Desc, /*Lenient=*/true);
  for (unsigned I = 0; I != Desc.NumSources; ++I) {
    OpName Name = SourceNames[I];
    const MCOperand &Op = *getNamedOperand(Inst, Name);
    if (Op.isImm() && !isTableConstant(Op.getImm()))
      return fail(Name, "this constant is not in the hardware's table; load it "
                        "with IADD_IMM");
    bool IsGeneral =
        Op.isReg() && getRegFile(Op.getReg(), MRI) == RegFile::General;
    if (!IsGeneral && getSourceMods(Inst, I).LastUse)
      return fail(Name, "only a general register can have a last use");
    if (IsGeneral && getRegWords(Op.getReg(), MRI) == 2 &&
        getRegNumber(Op.getReg(), MRI) % 2)
      return fail(Name, "a 64-bit operand must start at an even word");
    if (Op.isImm() ? !Usage.tryAddConstant(Op.getImm())
                   : !Usage.tryAdd(Op.getReg()))
      return fail(Name, Usage.getBrokenLimit());
  }
  return true;
}

bool Checker::checkVersion(const MCSubtargetInfo &STI) {
  if (STI.hasFeature(FeatureV10Flow))
    return true;
  if (get(OpName::flow) == FlowWaitResource)
    return fail(OpName::flow, "'.wait_resource' needs a v10 core");
  constexpr unsigned ForcedDeltas = 0b11;
  if ((get(OpName::lod_mode) & ForcedDeltas) == ForcedDeltas)
    return fail(OpName::lod_mode, "forced deltas need a v10 core");
  return true;
}

bool Valhall::isEncodable(const MCInst &Inst) {
  return Checker(Inst).checkModifiers();
}

std::optional<Problem> Valhall::findProblem(const MCInst &Inst,
                                            const MCSubtargetInfo &STI) {
  Checker Check(Inst);
  if (Check.checkModifiers() && Check.checkStaging() && Check.checkSources() &&
      Check.checkVersion(STI))
    return std::nullopt;
  return Check.Found;
}
