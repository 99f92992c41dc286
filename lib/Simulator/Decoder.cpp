//===-- Decoder.cpp - From bytes to packets -------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What an instruction's operation, types and named operands say.
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"
#include "Code.h"
#include "Core.h"
#include "Semantics.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace mali::sim;

//===----------------------------------------------------------------------===//
// Sources
//===----------------------------------------------------------------------===//

Value Decoder::readUniform(unsigned Word) const {
  return Word < Prog.Uniforms.size() ? Value{Prog.Uniforms[Word]}
                                     : Value::undefined().truncate(32);
}

void Decoder::readSpecial(MCRegister Slot, const Packet &P, Source &S) const {
  uint64_t &Bits = S.Constant.Bits;
  S.DependsOnLaunch = Slot != ZERO;
  switch (Slot.id()) {
  case ZERO:
    break;
  case CORE_ID:
    Bits = Prog.CoreID;
    break;
  case SHADER_OUTPUT:
    S.Register = WantedOutputs;
    break;
  case PREPASS_STATE:
    S.Constant = Value::undefined();
    break;
  case LANE_ID:
    S.Register = LaneNumber;
    break;
  case WARP_ID:
    S.Register = WarpNumber;
    break;
  case FRAMEBUFFER_SIZE:
    Bits = Prog.FramebufferSize;
    break;
  case ATEST_DATUM:
    Bits = Prog.ATestDatum;
    break;
  case SAMPLE:
    Bits = Prog.SamplePositions;
    break;
  case THREAD_LOCAL_POINTER:
    Bits = ThreadLocalBase;
    break;
  case WORKGROUP_LOCAL_POINTER:
    Bits = WorkgroupLocalBase;
    break;
  case RESOURCE_TABLE_POINTER:
    Bits = Prog.ResourceTable;
    break;
  case PROGRAM_COUNTER:
    Bits = P.Address + P.Size;
    break;
  default:
    static_assert(BLEND_DESCRIPTOR_7 == BLEND_DESCRIPTOR_0 + 7);
    Bits = Prog.BlendDescriptors[Slot.id() - BLEND_DESCRIPTOR_0];
  }
}

Source Decoder::readOperand(const MCOperand &Operand, const Packet &P) const {
  Source S;
  if (Operand.isImm()) {
    S.Constant = {Lo_32(Operand.getImm())};
    return S;
  }
  const MCRegisterInfo &MRI = getMCRegisterInfo();
  MCRegister Reg = Operand.getReg();
  unsigned Number = getRegNumber(Reg, MRI);
  S.IsPair = getRegWords(Reg, MRI) == 2;
  switch (getRegFile(Reg, MRI)) {
  case RegFile::General:
    S.Register = Number;
    break;
  case RegFile::Passthrough:
    S.Register = Reg == T    ? FMAResult
                 : Reg == T0 ? PreviousFMAResult
                             : PreviousADDResult;
    break;
  case RegFile::Uniform:
    S.Constant = readUniform(Number) | readUniform(Number + 1) << 32;
    S.DependsOnLaunch = true;
    break;
  case RegFile::Special:
    readSpecial(S.IsPair ? Reg : MCRegister(*MRI.superregs(Reg).begin()), P, S);
    if (S.isConstant())
      S.Constant = S.Constant >> 32 * (Number % 2);
    else
      S.Register += Number % 2;
    break;
  }
  if (!S.IsPair)
    S.Constant = S.Constant.truncate(32);
  return S;
}

static void applyModifiers(Source &S, DataType Type, SourceMods Mods) {
  const DataTypeInfo &Info = getTypeInfo(Type);
  if (!Info.Lanes)
    return;
  LaneMap Parts = getLaneMap(Mods.Swz, Type);
  for (unsigned Element = 0; Element != Parts.size(); ++Element)
    S.Parts[Element] = Parts[Element % Info.Lanes];
  S.ElementBits = Info.LaneBits;
  S.IsFloat = Info.IsFloat;
  S.IsSigned = Info.IsSigned;
  S.Abs = Mods.Abs;
  S.Neg = Mods.Neg;
  S.Not = Mods.Not;
}

//===----------------------------------------------------------------------===//
// Modifiers
//===----------------------------------------------------------------------===//

uint32_t Decoder::getWriteMask(unsigned Write) {
  return Write == WriteLow ? 0xFFFF : Write == WriteHigh ? 0xFFFF0000 : ~0u;
}

uint64_t Decoder::getSegmentBase(unsigned Segment) {
  if (Segment == SegmentTL)
    return ThreadLocalBase;
  return Segment == SegmentWLS ? WorkgroupLocalBase : 0;
}

static Modifiers readModifiers(const MCInst &Inst) {
  // The identities of the reductions, in the order of their codes.
  static constexpr uint32_t InactiveResults[] = {
      0,          0xFFFFFFFF, 1,          0x00010001, 0x80000000, 0x7FFFFFFF,
      0x80008000, 0x7FFF7FFF, 0x80808080, 0x7F7F7F7F, 0x3F800000, 0x3C003C00,
      0xFF800000, 0x7F800000, 0xFC00FC00, 0x7C007C00};
  auto Get = [&](OpName Name) { return uint8_t(getModifier(Inst, Name)); };
  Modifiers M;
  M.Round = Get(OpName::round);
  M.Clamp = Get(OpName::clamp);
  M.Cond = Get(OpName::cmp);
  M.ResultType = Get(OpName::result_type);
  M.Mux = Get(OpName::mux);
  M.NaNMode = Get(OpName::nan_mode);
  M.Special = Get(OpName::special);
  M.Shift = Get(OpName::shift);
  M.Saturate = Get(OpName::saturate);
  M.NotResult = Get(OpName::not_result);
  M.RoundUp = Get(OpName::rhadd);
  M.Mask = Get(OpName::mask);
  M.Sqrt = Get(OpName::sqrt);
  M.Log = Get(OpName::log);
  M.LogTable = Modifiers::LogMode(Get(OpName::mode));
  M.LaneOp = Get(OpName::lane_op);
  M.GroupSize = hasNamedOperand(Inst.getOpcode(), OpName::subgroup)
                    ? 2 << Get(OpName::subgroup)
                    : 4;
  M.InactiveResult = InactiveResults[Get(OpName::inactive_result)];
  M.Atomic = Get(OpName::atom_opc);
  return M;
}

/// Whether only the name and the encoding of this form are public.
static bool isUnknownForm(const Instruction &I) {
  const Modifiers &M = I.Mods;
  if (M.Round >= RoundInf || M.NaNMode >= NaNC || M.Special >= SpecialLeft ||
      M.LaneOp >= LaneOpAccumulate || (M.Saturate && I.ElementBits == 64))
    return true;
  for (OpName Name : {OpName::adj, OpName::precision})
    if (getModifier(I.Inst, Name))
      return true;
  switch (I.op()) {
  case OpUnknown:
  case OpISUBB:
  case OpTEX_WEIGHTS:
    return true;
  case OpFSIN_TABLE:
  case OpFCOS_TABLE:
    return getModifier(I.Inst, OpName::offset);
  case OpFPOW: {
    const Source &Base = I.Sources[0];
    return !Base.isLiteral() ||
           decodeFloat(Base.select(Base.Constant, 0, {}).Bits, 16) != 2;
  }
  case OpIADDC:
    return !I.Sources[2].isLiteral() || I.Sources[2].Constant.Bits;
  case OpFADD_RSCALE:
    return M.Special;
  case OpATOM_POST:
    return M.Atomic < AtomAdd;
  default:
    return false;
  }
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

void Decoder::setAtomic(Instruction &I, unsigned Code, bool ImpliesOne) {
  static constexpr uint8_t WithOperand[] = {AtomAdd, AtomAdd, AtomUMax,
                                            AtomSMax, AtomOr};
  I.Memory.Kind = MemoryOperation::Atomic;
  I.Mods.Atomic = ImpliesOne ? WithOperand[Code] : Code;
  if (ImpliesOne)
    I.Memory.ImpliedOperand = Code == Atom1Dec ? -1 : 1;
  I.IsUnknown |= I.Mods.Atomic < AtomAdd;
}

static void readLoadLane(Instruction &I) {
  static constexpr LanePart Lanes[] = {{0, 0}, {1, 1}, {2, 1}, {3, 1},
                                       {0, 2}, {2, 2}, {0, 4}, {0, 8}};
  MemoryOperation &Op = I.Memory;
  if (Op.Bytes > 4 || Op.Bytes == 3)
    return;
  LanePart Lane = Lanes[getModifier(I.Inst, OpName::lane_dest)];
  Op.LaneBytes = Lane.Bytes ? Lane.Bytes : Op.Bytes;
  // An erratum: LD_BUFFER misses the odd bytes.
  Op.LaneOffset = I.op() == OpLD_BUFFER ? Lane.Offset & ~1 : Lane.Offset;
  Op.SignExtends = getModifier(I.Inst, OpName::extend) == ExtendSign;
}

static void readMemoryOperation(Instruction &I) {
  MemoryOperation &Op = I.Memory;
  unsigned Segment = getModifier(I.Inst, OpName::seg);
  Op.Bytes = I.Desc->AccessBytes;
  Op.Base = Decoder::getSegmentBase(Segment);
  Op.Forced = Segment == SegmentTL;
  switch (I.op()) {
  case OpLOAD:
  case OpLD_BUFFER:
    Op.Kind = MemoryOperation::Load;
    Op.InBuffer = I.op() == OpLD_BUFFER || Segment == SegmentUBO;
    return readLoadLane(I);
  case OpSTORE:
    Op.Kind = MemoryOperation::Store;
    Op.LaneOffset = Op.Bytes * getModifier(I.Inst, OpName::lane_source);
    return;
  case OpATOM:
  case OpATOM1:
    return Decoder::setAtomic(I, I.Mods.Atomic, I.op() == OpATOM1);
  case OpAXCHG:
    return Decoder::setAtomic(I, AtomXchg, false);
  case OpACMPXCHG:
    return Decoder::setAtomic(I, Modifiers::CompareExchange, false);
  default:
    return;
  }
}

//===----------------------------------------------------------------------===//
// Instructions and packets
//===----------------------------------------------------------------------===//

Instruction &Decoder::append(Packet &P, const MCInst &Inst) const {
  Instruction &I = P.Instructions.emplace_back();
  I.Inst = Inst;
  I.Desc = lookupInstrDesc(Inst.getOpcode());
  I.Address = P.Address;
  I.Index = P.Instructions.size() - 1;
  I.NumSources = I.Desc->NumSources;
  for (auto [N, Desc] : enumerate(I.Desc->sources())) {
    Source &S = I.Sources[N];
    SourceMods Mods = getSourceMods(Inst, N);
    S = readOperand(*getNamedOperand(Inst, SourceNames[N]), P);
    applyModifiers(S, Desc.Type, Mods);
    I.Reads |= S.registers();
    if (Mods.LastUse)
      I.LastUses |= S.registers();
  }

  const DataTypeInfo &Type = getTypeInfo(I.Desc->Type);
  I.Elements = Type.Lanes;
  I.ElementBits = Type.LaneBits;
  I.Mods = readModifiers(Inst);
  for (auto Find :
       {getFloatSemantics, getIntegerSemantics, getSelectionSemantics})
    if (!I.Evaluate)
      I.Evaluate = Find(I.op());
  I.IsUnknown = isUnknownForm(I);
  I.NeedsHelpers = I.op() == OpCLPER;
  if (I.Desc->isMessage())
    readMemoryOperation(I);
  return I;
}

void Decoder::setExit(Packet &P, const Source &Target) {
  const Instruction &I = P.Instructions.back();
  Branch &Exit = P.Exit;
  Exit.Instr = I.Index;
  Exit.Target = Target;
  Exit.Kind = I.op() == OpJUMP ? Branch::Always : Branch::Conditional;
  if (I.op() == OpBRANCH && I.Sources[0].isLiteral() &&
      I.Sources[1].isLiteral()) {
    Operands In(I);
    In.Raw = {I.Sources[0].Constant, I.Sources[1].Constant};
    Exit.Kind = compareSources(In).Bits ? Branch::Always : Branch::Never;
  }
}

/// Valhall's BLEND is a call if the next two instructions make it one.
static bool isBlendCall(const Packet &P) {
  auto Get = [](const Packet *Q) {
    return Q && !Q->Instructions.empty() ? &Q->Instructions[0] : nullptr;
  };
  const Instruction *Blend = Get(&P), *Link = Get(P.Next);
  return Blend && Link && Blend->op() == OpBLEND &&
         Link->Dest == ReturnRegister && P.Next->Next &&
         P.Next->Next->Exit.Kind == Branch::Always &&
         !P.Next->Next->Exit.IsDirect;
}

Code::Code(const Core &TheCore, const Program &Prog, Memory &Mem) {
  std::vector<CodeRange> Ranges = Prog.BlendShaders;
  Ranges.push_back(Prog.Code);
  sort(Ranges, [](CodeRange A, CodeRange B) { return A.Address < B.Address; });

  Decoder D(TheCore, Prog);
  std::vector<size_t> RangeEnds;
  uint64_t Address = 0;
  for (CodeRange Range : Ranges) {
    // Several targets may share a blend shader.
    if (Range.Address < Address)
      continue;
    Address = Range.Address;
    ArrayRef<uint8_t> Bytes = Mem.bytes(Address, Range.Size);
    // Trailing zeros are padding, but a program cannot start with them.
    while (!Bytes.empty() &&
           (Address == Range.Address || any_of(Bytes, identity()))) {
      Packet &P = Packets.emplace_back();
      P.Address = Address;
      P.InBlendShader =
          Prog.Kind == Stage::Blend || Range.Address != Prog.Code.Address;
      if (TheCore.isBifrost())
        D.decodeBifrost(Bytes, P);
      else
        D.decodeValhall(Bytes, P);
      Address += P.Size;
      Bytes = Bytes.drop_front(P.Size);
    }
    RangeEnds.push_back(Packets.size());
  }

  for (size_t Index = Packets.size(); Index--;) {
    Packet &P = Packets[Index];
    if (!is_contained(RangeEnds, Index + 1))
      P.Next = &P + 1;
    if (!TheCore.isBifrost())
      P.MayCallBlendShader = !P.InBlendShader && isBlendCall(P);
  }
}

const Packet *Code::find(uint64_t Address) const {
  auto Found = partition_point(
      Packets, [&](const Packet &P) { return P.Address < Address; });
  return Found != Packets.end() && Found->Address == Address ? &*Found
                                                             : nullptr;
}
