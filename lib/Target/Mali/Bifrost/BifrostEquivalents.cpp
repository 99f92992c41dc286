//===-- BifrostEquivalents.cpp - Work for the other unit ------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Many instructions exist on one unit only, yet with certain operands the other
// unit has one that gives the same bits. Each such case lets the scheduler fill
// a place that would stay empty.
//
//===----------------------------------------------------------------------===//

#include "BifrostUnitForms.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Bifrost;

namespace {

/// A source with its modifiers.
struct Input {
  MCOperand Op;
  SourceMods Mods;

  static Input literal(uint32_t Value) {
    return {MCOperand::createImm(Value), {}};
  }
  bool isPlain() const { return Mods.pack() == 0; }
  bool is(uint32_t Value) const {
    return isPlain() && Op.isImm() && Op.getImm() == Value;
  }
  bool isZero() const { return Op.isImm() && Op.getImm() == 0 && !Mods.Not; }
  Input swizzled(Swizzle Swz) const { return {Op, {Swz}}; }
};

using Setting = std::pair<OpName, int64_t>;
using Equivalent = std::optional<MCInst>;

class Rewriter {
public:
  explicit Rewriter(const MCInst &Inst);
  Equivalent rewrite() const;

private:
  int64_t modifier(OpName Name) const { return getModifier(Inst, Name); }
  Equivalent make(unsigned Opcode, ArrayRef<Input> Sources,
                  ArrayRef<Setting> Settings = {}) const;
  unsigned selectOpcode(DataType Type, int64_t Cond) const;

  Equivalent addWithCarry() const;
  Equivalent muxAsSelect() const;
  Equivalent selectAsMux() const;
  Equivalent compareAsSelect() const;
  Equivalent productAsSum(const Input &Factor, const Input &Scale) const;
  Equivalent logicOnADD() const;

  const MCInst &Inst;
  const InstrDesc &Desc;
  Input A, B, C, D;
};

} // namespace

Rewriter::Rewriter(const MCInst &Inst)
    : Inst(Inst), Desc(*lookupInstrDesc(Inst.getOpcode())) {
  Input *Inputs[] = {&A, &B, &C, &D};
  for (unsigned I = 0; I != MaxSources; ++I)
    *Inputs[I] = I < Desc.NumSources
                     ? Input{*getNamedOperand(Inst, SourceNames[I]),
                             getSourceMods(Inst, I)}
                     : Input::literal(0);
}

/// Gives nothing if \p Opcode cannot take these modifiers.
Equivalent Rewriter::make(unsigned Opcode, ArrayRef<Input> Sources,
                          ArrayRef<Setting> Settings) const {
  if (!Opcode)
    return std::nullopt;
  MCInst New = createInst(Opcode);
  *getNamedOperand(New, OpName::dst) = *getNamedOperand(Inst, OpName::dst);
  for (auto [I, Source] : enumerate(Sources)) {
    *getNamedOperand(New, SourceNames[I]) = Source.Op;
    getNamedOperand(New, SourceModNames[I])->setImm(Source.Mods.pack());
  }
  for (auto [Name, Value] : Settings) {
    if (MCOperand *Op = getNamedOperand(New, Name))
      Op->setImm(Value);
    else if (Value)
      return std::nullopt;
  }
  return isEncodable(New) ? Equivalent(New) : std::nullopt;
}

unsigned Rewriter::selectOpcode(DataType Type, int64_t Cond) const {
  const DataTypeInfo &Info = getTypeInfo(Type);
  if (Info.Lanes > 2)
    return 0;
  bool IsPair = Info.Lanes == 2;
  if (Info.IsFloat)
    return IsPair ? BI_FMA_CSEL_v2f16 : BI_FMA_CSEL_f32;
  if (Cond == CondEQ || Cond == CondNE)
    return IsPair ? BI_FMA_CSEL_v2i16 : BI_FMA_CSEL_i32;
  if (Info.IsSigned)
    return IsPair ? BI_FMA_CSEL_v2s16 : BI_FMA_CSEL_s32;
  return IsPair ? BI_FMA_CSEL_v2u16 : BI_FMA_CSEL_u32;
}

Equivalent Rewriter::addWithCarry() const {
  if (getTypeInfo(Desc.Type).Lanes != 1)
    return std::nullopt;
  return make(BI_FMA_IADDC_i32, {A, B, Input::literal(0)},
              {{OpName::saturate, modifier(OpName::saturate)}});
}

Equivalent Rewriter::muxAsSelect() const {
  int64_t Mux = modifier(OpName::mux);
  if (Mux != MuxIntZero && Mux != MuxNeg)
    return std::nullopt;
  unsigned Lanes = getTypeInfo(Desc.Type).Lanes;
  DataType Type = Lanes == 1 ? TypeS32 : Lanes == 2 ? TypeV2S16 : TypeV4S8;
  int64_t Cond = Mux == MuxNeg ? CondLT : CondEQ;
  return make(selectOpcode(Type, Cond), {C, Input::literal(0), A, B},
              {{OpName::cmp, Cond}});
}

Equivalent Rewriter::selectAsMux() const {
  const DataTypeInfo &Type = getTypeInfo(Desc.Type);
  int64_t Cond = modifier(OpName::cmp);
  bool TestsSign = Type.IsSigned && (Cond == CondLT || Cond == CondGE);
  bool TestsZero = !Type.IsFloat && (Cond == CondEQ || Cond == CondNE);
  if (!B.isZero() || !(TestsSign || TestsZero))
    return std::nullopt;
  bool IsInverted = Cond == CondNE || Cond == CondGE;
  return make(Type.Lanes == 1 ? BI_ADD_MUX_i32 : BI_ADD_MUX_v2i16,
              {IsInverted ? D : C, IsInverted ? C : D, A},
              {{OpName::mux, TestsSign ? MuxNeg : MuxIntZero}});
}

Equivalent Rewriter::compareAsSelect() const {
  const DataTypeInfo &Type = getTypeInfo(Desc.Type);
  if (Type.IsFloat)
    return std::nullopt;
  uint32_t True = modifier(OpName::result_type) == ResultM1 ? ~0u
                  : Type.Lanes == 1                         ? 1
                                                            : 0x00010001;
  int64_t Cond = modifier(OpName::cmp);
  return make(selectOpcode(Desc.Type, Cond),
              {A, B, Input::literal(True), Input::literal(0)},
              {{OpName::cmp, Cond}});
}

/// A product with a power of two, which only moves the exponent.
Equivalent Rewriter::productAsSum(const Input &Factor,
                                  const Input &Scale) const {
  constexpr uint32_t SignBit = 0x80000000;
  constexpr unsigned FractionBits = 23;
  constexpr int Bias = 127;
  if (Desc.Type != TypeF32 || !Scale.Op.isImm() || Scale.Mods.Swz ||
      Scale.Mods.Abs || modifier(OpName::round))
    return std::nullopt;
  uint32_t Bits = Scale.Op.getImm();
  int Exponent = int((Bits & ~SignBit) >> FractionBits) - Bias;
  bool IsProduct = C.Op.isImm() && !C.Mods.Swz && !C.Mods.Abs &&
                   C.Op.getImm() == (C.Mods.Neg ? 0 : SignBit);
  if (Bits & maskTrailingOnes<uint32_t>(FractionBits) || Exponent == -Bias ||
      Exponent > Bias)
    return std::nullopt;

  Input Signed = Factor;
  Signed.Mods.Neg ^= Scale.Mods.Neg != (Bits >= SignBit);
  Setting Clamp = {OpName::clamp, modifier(OpName::clamp)};
  if (Exponent == 0)
    return make(BI_ADD_FADD_f32, {Signed, C}, Clamp);
  if (!IsProduct)
    return std::nullopt;
  if (Exponent == 1)
    return make(BI_ADD_FADD_f32, {Signed, Signed}, Clamp);
  return make(BI_ADD_LDEXP_f32, {Signed, Input::literal(Exponent)}, Clamp);
}

/// Shifts and logic that only move or pick whole bits.
Equivalent Rewriter::logicOnADD() const {
  if (Desc.Type != TypeU32 || !B.Op.isImm() || !B.isPlain() ||
      modifier(OpName::not_result))
    return std::nullopt;
  const Input Zero = Input::literal(0);
  unsigned Shift = B.Op.getImm() % 32;
  bool IsAnd = Desc.Op == OpLSHIFT_AND || Desc.Op == OpRSHIFT_AND;
  bool IsOr = Desc.Op == OpLSHIFT_OR || Desc.Op == OpRSHIFT_OR;
  if (Shift == 0) {
    // MUX.bit takes its first source where the third has ones.
    Input Mask = {C.Op, {}};
    Setting ByBit = {OpName::mux, MuxBit};
    if (IsAnd && C.is(0xffff))
      return make(BI_ADD_U16_TO_U32, {A});
    if (IsAnd && C.is(0xff))
      return make(BI_ADD_U8_TO_U32, {A});
    if (IsAnd)
      return C.Mods.Not ? make(BI_ADD_MUX_i32, {Zero, A, Mask}, ByBit)
                        : make(BI_ADD_MUX_i32, {A, Mask, Mask}, ByBit);
    if (IsOr && !C.Mods.Not)
      return make(BI_ADD_MUX_i32, {Mask, A, Mask}, ByBit);
    if (!IsOr && !IsAnd && Desc.Op != OpARSHIFT_OR && C.is(~0u))
      return make(BI_ADD_ISUB_s32, {C, A});
    return std::nullopt;
  }

  if (Desc.Op == OpRSHIFT_AND && Shift % 8 == 0 && C.is(0xff))
    return make(BI_ADD_U8_TO_U32, A.swizzled(Swizzle(SwizzleB0 + Shift / 8)));
  if (IsAnd || !C.isZero())
    return std::nullopt;
  if (Desc.Op == OpLSHIFT_OR && Shift == 1)
    return make(BI_ADD_IADD_s32, {A, A});
  if (Desc.Op == OpLSHIFT_OR && Shift == 16)
    return make(BI_ADD_MKVEC_v2i16, {Zero, A});

  bool IsSigned = Desc.Op == OpARSHIFT_OR;
  if (!IsSigned && Desc.Op != OpRSHIFT_OR)
    return std::nullopt;
  if (Shift == 16)
    return make(IsSigned ? BI_ADD_S16_TO_S32 : BI_ADD_U16_TO_U32,
                A.swizzled(SwizzleH1));
  if (Shift == 24)
    return make(IsSigned ? BI_ADD_S8_TO_S32 : BI_ADD_U8_TO_U32,
                A.swizzled(SwizzleB3));
  if (Shift == 31)
    return make(BI_ADD_ICMP_s32, {A, Zero},
                {{OpName::cmp, CondLT},
                 {OpName::result_type, IsSigned ? ResultM1 : ResultI1}});
  return std::nullopt;
}

Equivalent Rewriter::rewrite() const {
  switch (Desc.Op) {
  case OpIADD:
    return addWithCarry();
  case OpMUX:
    return muxAsSelect();
  case OpCSEL:
    return selectAsMux();
  case OpCMP_OR:
    return compareAsSelect();
  case OpFMA:
    return B.Op.isImm() ? productAsSum(A, B) : productAsSum(B, A);
  case OpLSHIFT_AND:
  case OpLSHIFT_OR:
  case OpLSHIFT_XOR:
  case OpRSHIFT_AND:
  case OpRSHIFT_OR:
  case OpRSHIFT_XOR:
  case OpARSHIFT_OR:
    return logicOnADD();
  default:
    return std::nullopt;
  }
}

void Bifrost::addEquivalentForm(UnitForms &Forms) {
  if (Forms.On[OnFMA].exists() == Forms.On[OnADD].exists())
    return;
  if (Equivalent Other = Rewriter(Forms.any().Inst).rewrite())
    Forms.On[Forms.On[OnFMA].exists() ? OnADD : OnFMA].Inst = *Other;
}

void Bifrost::addFormForBranch(UnitForms &Forms) {
  UnitForm &Select = Forms.On[OnFMA];
  if (!Select.exists() || !Forms.On[OnADD].exists() ||
      lookupInstrDesc(Forms.On[OnADD].Inst.getOpcode())->Op != OpCMP_OR ||
      lookupInstrDesc(Select.Inst.getOpcode())->Op != OpCSEL ||
      getTypeInfo(lookupInstrDesc(Select.Inst.getOpcode())->Type).Lanes != 1)
    return;
  for (OpName Name : {OpName::src0, OpName::src1}) {
    MCOperand Compared = *getNamedOperand(Select.Inst, Name);
    if (Compared.isImm() && static_cast<uint16_t>(Compared.getImm()))
      *getNamedOperand(Select.Inst, OpName::src2) = Compared;
  }
  computeFAUDemands(Forms);
}
