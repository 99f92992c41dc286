//===-- BifrostClause.cpp - A Bifrost clause ------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BifrostClause.h"
#include "MaliMCTargetDesc.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/MC/MCContext.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Bifrost;

char DecodeError::ID;

//===----------------------------------------------------------------------===//
// The header
//===----------------------------------------------------------------------===//

/// Calls \p Visit with each field, its first bit and its width.
template <typename HeaderT, typename VisitorT>
static void forEachField(HeaderT &H, VisitorT Visit) {
  Visit(H.Flush, 5, 2);
  Visit(H.SuppressInf, 7, 1);
  Visit(H.SuppressNaN, 8, 1);
  Visit(H.Exceptions, 9, 2);
  Visit(H.FlowControl, 11, 3);
  Visit(H.TerminateDiscarded, 15, 1);
  Visit(H.Prefetch, 16, 1);
  Visit(H.StagingBarrier, 17, 1);
  Visit(H.Staging, 18, 6);
  Visit(H.Wait, 24, 8);
  Visit(H.Slot, 32, 3);
  Visit(H.Message, 35, 5);
  Visit(H.NextMessage, 40, 5);
}

uint64_t ClauseHeader::pack() const {
  uint64_t Bits = 0;
  forEachField(*this, [&](auto Value, unsigned Start, unsigned) {
    Bits |= static_cast<uint64_t>(Value) << Start;
  });
  return Bits;
}

ClauseHeader ClauseHeader::unpack(uint64_t Bits) {
  ClauseHeader H;
  forEachField(H, [&](auto &Value, unsigned Start, unsigned Width) {
    Value = static_cast<std::remove_reference_t<decltype(Value)>>(
        Bits >> Start & maskTrailingOnes<uint64_t>(Width));
  });
  return H;
}

MessageType Bifrost::getMessageType(const MCInst &Inst) {
  constexpr unsigned FragZ = 3;
  switch (lookupInstrDesc(Inst.getOpcode())->Message) {
  case MessageNone:
    return MessageType::None;
  case MessageVarying:
    return getModifier(Inst, OpName::varying_name) == FragZ
               ? MessageType::ZStencil
               : MessageType::Varying;
  case MessageAttribute:
    return MessageType::Attribute;
  case MessageTexture:
    return MessageType::Texture;
  case MessageVarTex:
    return MessageType::VarTex;
  case MessageLoad:
    return getModifier(Inst, OpName::seg) == SegmentUBO ? MessageType::Attribute
                                                        : MessageType::Load;
  case MessageStore:
    return MessageType::Store;
  case MessageAtomic:
    return MessageType::Atomic;
  case MessageBarrier:
    return MessageType::Barrier;
  case MessageBlend:
    return MessageType::Blend;
  case MessageTile:
    return MessageType::Tile;
  case MessageZStencil:
    return MessageType::ZStencil;
  case MessageATest:
    return MessageType::ATest;
  case MessageJob:
    return MessageType::Job;
  }
  llvm_unreachable("unknown message");
}

//===----------------------------------------------------------------------===//
// Tuples
//===----------------------------------------------------------------------===//

MCOperand TupleInst::source(unsigned Position) const {
  const SelectorField &Fld = encoding().selectors()[Position];
  if (Fld.Source == ZeroSource)
    return MCOperand::createImm(0);
  return *getNamedOperand(Inst, Fld.operandName());
}

unsigned Bifrost::getStagingCount(const MCInst &Inst) {
  const InstrDesc &Desc = *lookupInstrDesc(Inst.getOpcode());
  unsigned Count = std::max(Desc.StagingReads, Desc.StagingWrites);
  if (Count != VariableCount)
    return getModifier(Inst, OpName::lane_dest) == LoadD0 ? 2 : Count;
  if (!hasNamedOperand(Inst.getOpcode(), OpName::register_format))
    return 1;
  unsigned Components = getModifier(Inst, OpName::vecsize) + 1;
  int64_t Format = getModifier(Inst, OpName::register_format);
  bool IsHalf = is_contained({FormatF16, FormatS16, FormatU16}, Format);
  return IsHalf ? divideCeil(Components, 2) : Components;
}

void Bifrost::bindResults(Clause &C) {
  for (Tuple &Tup : C.Tuples) {
    for (TupleInst *I : Tup.instructions())
      if (MCOperand *Dst = getNamedOperand(I->Inst, OpName::dst))
        *Dst = MCOperand::createReg(I->Dest         ? getGPR(*I->Dest)
                                    : I == &Tup.FMA ? MCRegister(T0)
                                                    : MCRegister(T1));
    for (OpName Name : {OpName::sr, OpName::sw})
      if (MCOperand *Op = getNamedOperand(Tup.ADD.Inst, Name)) {
        MCRegister Run =
            getGPR(C.Header.Staging, getStagingCount(Tup.ADD.Inst));
        *Op = MCOperand::createReg(Run ? Run : getGPR(C.Header.Staging));
      }
  }
}

/// The high nibble of the index of each embedded constant.
static constexpr uint8_t ConstantNibbles[MaxConstants] = {4, 5, 6, 7, 2, 3};

std::optional<unsigned> Bifrost::getConstantIndex(uint8_t FAU) {
  const uint8_t *Found = find(ConstantNibbles, FAU >> 4);
  if (Found == std::end(ConstantNibbles))
    return std::nullopt;
  return Found - ConstantNibbles;
}

uint8_t Bifrost::getConstantFAU(unsigned Index, unsigned LowNibble) {
  return ConstantNibbles[Index] << 4 | LowNibble;
}

/// The special values, by FAU index.
static constexpr MCPhysReg SpecialSlots[] = {
    ZERO,
    LANE_ID,
    WARP_ID,
    CORE_ID,
    FRAMEBUFFER_SIZE,
    ATEST_DATUM,
    SAMPLE,
    NoRegister,
    BLEND_DESCRIPTOR_0,
    BLEND_DESCRIPTOR_1,
    BLEND_DESCRIPTOR_2,
    BLEND_DESCRIPTOR_3,
    BLEND_DESCRIPTOR_4,
    BLEND_DESCRIPTOR_5,
    BLEND_DESCRIPTOR_6,
    BLEND_DESCRIPTOR_7,
};

std::optional<uint8_t> Bifrost::getRegisterFAU(MCRegister Reg) {
  const MCRegisterInfo &MRI = getMCRegisterInfo();
  unsigned Slot = getRegNumber(Reg, MRI) / 2;
  if (getRegFile(Reg, MRI) == RegFile::Uniform)
    return FAUFirstUniform + Slot;
  if (getRegFile(Reg, MRI) == RegFile::Special)
    for (auto [Index, Special] : enumerate(SpecialSlots))
      if (Special && getRegNumber(Special, MRI) / 2 == Slot)
        return Index;
  return std::nullopt;
}

MCRegister Bifrost::getFAURegister(uint8_t FAU, bool High) {
  if (FAU >= FAUFirstUniform)
    return getUniformReg(2 * (FAU - FAUFirstUniform) + High);
  if (FAU >= std::size(SpecialSlots) || !SpecialSlots[FAU])
    return MCRegister();
  return getMCRegisterInfo().getSubReg(SpecialSlots[FAU], High ? sub1 : sub0);
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

uint64_t ClauseConstant::evaluate(unsigned LowNibble, uint64_t Address) const {
  uint64_t Value = Bits | LowNibble;
  auto Relative = [&](uint32_t Word) {
    return static_cast<uint32_t>(Address + SignExtend32<28>(Word));
  };
  switch (Mode) {
  case PCMode::None:
    return Value;
  case PCMode::Wide:
    return Address + SignExtend64<60>(Value);
  case PCMode::High:
    return Make_64(Relative(Hi_32(Value)), Lo_32(Value));
  case PCMode::Both:
    return Make_64(Relative(Hi_32(Value)), Relative(Lo_32(Value)));
  }
  llvm_unreachable("unknown mode");
}

/// The modes of the two constants of a quadword.
static std::optional<std::pair<PCMode, PCMode>> getModes(unsigned M1,
                                                         unsigned M2) {
  constexpr PCMode SecondOfBoth[] = {PCMode::None, PCMode::High, PCMode::Both,
                                     PCMode::High};
  switch (M1) {
  case 1:
  case 6:
    return {{PCMode::Wide, PCMode::None}};
  case 2:
    return {{PCMode::Wide, PCMode::Wide}};
  case 3:
    return std::nullopt;
  case 4:
    return {{PCMode::High, PCMode::None}};
  case 5:
    return {{PCMode::High, PCMode::High}};
  case 7:
    if (M2 >= std::size(SecondOfBoth))
      return std::nullopt;
    return {{PCMode::Both, SecondOfBoth[M2]}};
  default:
    return {{PCMode::None, PCMode::None}};
  }
}

bool Bifrost::deriveConstantModes(Clause &C) {
  MutableArrayRef<ClauseConstant> Rest = C.Constants;
  if (hasInlineConstant(C.Tuples.size())) {
    auto Modes = getModes(C.InlineModifiers & 15, C.InlineModifiers >> 4);
    if (!Modes)
      return false;
    Rest.consume_front().Mode = Modes->first;
  }
  for (; !Rest.empty(); Rest = Rest.drop_front(2)) {
    auto Difference = [&](unsigned Shift) {
      return ((Rest[0].Bits >> Shift) - (Rest[1].Bits >> Shift)) & 15;
    };
    auto Modes = getModes(Difference(60), Difference(28));
    if (!Modes)
      return false;
    std::tie(Rest[0].Mode, Rest[1].Mode) = *Modes;
  }
  return true;
}

bool Bifrost::canHaveTarget(const Clause &C, unsigned Index) {
  bool IsFirstInQuadword =
      Index == 0 || Index % 2 == hasInlineConstant(C.Tuples.size());
  return IsFirstInQuadword && C.Constants[Index].Mode == PCMode::High;
}

const TupleInst *Clause::message() const {
  for (const Tuple &Tup : Tuples)
    if (Tup.ADD.desc().isMessage())
      return &Tup.ADD;
  return nullptr;
}

//===----------------------------------------------------------------------===//
// Bundles
//===----------------------------------------------------------------------===//

// A bundle has the header and then the rest of the clause in the order of its
// members. An absent value is -1.

MCInst Bifrost::createBundle(const Clause &C, MCContext &Ctx) {
  MCInst Bundle;
  Bundle.setOpcode(BI_CLAUSE);
  auto Add = [&](int64_t Value) {
    Bundle.addOperand(MCOperand::createImm(Value));
  };
  auto AddOptional = [&](auto Value) { Add(Value ? int64_t(*Value) : -1); };

  Add(C.Header.pack());
  Add(C.Tuples.size());
  for (const Tuple &Tup : C.Tuples) {
    for (const TupleInst *I : Tup.instructions()) {
      MCInst *Member = Ctx.createMCInst();
      *Member = I->Inst;
      Bundle.addOperand(MCOperand::createInst(Member));
      Add(bit_cast<uint32_t>(I->Selectors));
      AddOptional(I->Dest);
      Add(I->DestMask);
    }
    for_each(Tup.Ports, AddOptional);
    Add(Tup.FAU);
  }
  Add(C.Constants.size());
  for (const ClauseConstant &K : C.Constants) {
    Add(K.Bits);
    Add(static_cast<int64_t>(K.Mode));
    Bundle.addOperand(K.Target ? MCOperand::createExpr(K.Target)
                               : MCOperand::createImm(-1));
  }
  Add(C.InlineModifiers);
  AddOptional(C.Address);
  return Bundle;
}

Clause Bifrost::readBundle(const MCInst &Bundle) {
  assert(Bundle.getOpcode() == BI_CLAUSE && "not a clause");
  const MCOperand *Op = Bundle.begin();
  auto Next = [&] { return Op++->getImm(); };
  auto ReadOptional = [&](auto &Value) {
    if (int64_t Imm = Next(); Imm != -1)
      Value = Imm;
  };

  Clause C;
  C.Header = ClauseHeader::unpack(Next());
  C.Tuples.resize(Next());
  for (Tuple &Tup : C.Tuples) {
    for (TupleInst *I : Tup.instructions()) {
      I->Inst = *Op++->getInst();
      I->Selectors = bit_cast<SelectorList>(static_cast<uint32_t>(Next()));
      ReadOptional(I->Dest);
      I->DestMask = static_cast<ModifierValue>(Next());
    }
    for_each(Tup.Ports, ReadOptional);
    Tup.FAU = Next();
  }
  C.Constants.resize(Next());
  for (ClauseConstant &K : C.Constants) {
    K.Bits = Next();
    K.Mode = static_cast<PCMode>(Next());
    K.Target = Op->isExpr() ? Op->getExpr() : nullptr;
    ++Op;
  }
  C.InlineModifiers = Next();
  ReadOptional(C.Address);
  return C;
}
