//===-- BifrostUnitForms.cpp - An instruction on either unit --------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BifrostUnitForms.h"
#include "MCTargetDesc/MaliMCTargetDesc.h"
#include "MaliSubtarget.h"
#include "llvm/CodeGen/MachineInstr.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Bifrost;

std::optional<unsigned> Bifrost::getGPRNumber(const MCOperand &Op) {
  const MCRegisterInfo &MRI = getMCRegisterInfo();
  if (!Op.isReg() || getRegFile(Op.getReg(), MRI) != RegFile::General)
    return std::nullopt;
  return getRegNumber(Op.getReg(), MRI);
}

std::optional<FAUUse> FAUDemand::with(const FAUDemand &Other) const {
  FAUUse Sum = Use;
  if (!Sum.add(Other.Use))
    return std::nullopt;
  if ((Zero || Other.Zero) &&
      !(Sum.literals().empty() ? Sum.addSlot(FAUZero) : Sum.addLiteral(0)))
    return std::nullopt;
  return Sum;
}

static bool computeFAUDemand(UnitForm &Form, Side Where) {
  FAUDemand &Demand = Form.FAU = FAUDemand();
  bool Fits = lookupInstrDesc(Form.Inst.getOpcode())->Op != OpATEST ||
              Demand.Use.addSlot(FAUATestDatum);
  ArrayRef<SelectorField> Fields =
      lookupEncoding(Form.Inst.getOpcode())->selectors();
  forEachSource(Form.Inst, [&](unsigned Position, const MCOperand &Op) {
    if (Op.isExpr()) {
      Demand.Relative = true;
      Fits &= Demand.Use.addLiteral(FAUUse::Relative);
    } else if (Op.isReg()) {
      if (std::optional<uint8_t> FAU = getRegisterFAU(Op.getReg()))
        Fits &= Demand.Use.addSlot(*FAU);
    } else if (Op.getImm()) {
      Fits &= Demand.Use.addLiteral(Op.getImm());
    } else if (Where == OnADD || !Fields[Position].allows(Bifrost::Stage)) {
      Demand.Zero = true;
    }
  });
  return Fits && Demand.with(FAUDemand());
}

bool Bifrost::computeFAUDemands(UnitForms &Forms) {
  bool Fits[2];
  for (Side S : BothSides)
    Fits[S] = Forms.On[S].exists() && computeFAUDemand(Forms.On[S], S);
  if (Forms.IsPair)
    return Fits[OnFMA] && Fits[OnADD] &&
           Forms.On[OnFMA].FAU.with(Forms.On[OnADD].FAU);
  if (!Fits[OnFMA] && !Fits[OnADD])
    return false;
  for (Side S : BothSides)
    if (!Fits[S])
      Forms.On[S] = UnitForm();
  return true;
}

static MCOperand convertOperand(const MachineOperand &Op) {
  if (Op.isImm())
    return MCOperand::createImm(Lo_32(Op.getImm()));
  if (!Op.isReg())
    return MCOperand::createExpr(nullptr);
  if (Op.getReg() == ZERO_W0 || Op.getReg() == ZERO_W1)
    return MCOperand::createImm(0);
  return MCOperand::createReg(Op.getReg());
}

/// An \p Opcode with the operands that it shares by name with \p MI.
static MCInst convertByName(const MachineInstr &MI, unsigned Opcode) {
  MCInst Inst = createInst(Opcode);
  for (auto [Index, Op] : enumerate(MI.explicit_operands()))
    if (MCOperand *To =
            getNamedOperand(Inst, getOperandIdxName(MI.getOpcode(), Index)))
      *To = convertOperand(Op);
  // Two swizzles may read the same lanes, of which it has only one.
  for (const Modifier &Mod : lookupEncoding(Opcode)->Modifiers)
    if (Mod.Part == ModifierPart::Swizzle)
      Mod.set(Inst, *Mod.get(Inst));
  return Inst;
}

static void setOperand(MCInst &Inst, OpName Name, const MCOperand &Value) {
  *getNamedOperand(Inst, Name) = Value;
}

static UnitForms expandPseudo(const MachineInstr &MI,
                              const TuplePseudo &Pseudo) {
  UnitForms Forms;
  MCInst &FMA = Forms.On[OnFMA].Inst;
  MCInst &ADD = Forms.On[OnADD].Inst = convertByName(MI, Pseudo.ADDOpcode);
  Forms.IsPair = Pseudo.FMAOpcode != BI_FMA_NOP;
  if (Forms.IsPair)
    FMA = convertByName(MI, Pseudo.FMAOpcode);

  auto Operand = [&](OpName Name) {
    return convertOperand(*getNamedOperand(MI, Name));
  };
  const MCOperand FMAResult = MCOperand::createReg(Mali::T);
  switch (lookupInstrDesc(MI.getOpcode())->Op) {
  case OpATOM: {
    MCOperand Value =
        MCOperand::createReg(getGPR(*getGPRNumber(Operand(OpName::sr))));
    setOperand(FMA, OpName::src2, Value);
    setOperand(ADD, OpName::src2, Value);
    break;
  }
  case OpATOM1:
    // The third source is ignored, and repeating another costs nothing.
    setOperand(ADD, OpName::src2, Operand(OpName::src0));
    break;
  case OpSEG_ADD:
    setOperand(ADD, OpName::src0, Operand(OpName::src1));
    setOperand(ADD, OpName::dst, Operand(OpName::dst2));
    break;
  case OpCUBEFACE1:
    setOperand(ADD, OpName::src0, FMAResult);
    setOperand(ADD, OpName::dst, Operand(OpName::dst2));
    break;
  case OpLD_ATTR_TEX:
  case OpLEA_ATTR_TEX:
    setOperand(ADD, OpName::src0, FMAResult);
    break;
  case OpTEX_DUAL:
    setOperand(ADD, OpName::src2, Operand(OpName::descriptor));
    break;
  default:
    break;
  }
  return Forms;
}

UnitForms Bifrost::getMoveForms(const MCOperand &Source) {
  UnitForms Forms;
  for (Side S : BothSides) {
    Forms.On[S].Inst = createInst(S == OnFMA ? BI_FMA_MOV_i32 : BI_ADD_MOV_i32);
    setOperand(Forms.On[S].Inst, OpName::src0, Source);
  }
  return Forms;
}

UnitForms Bifrost::getUnitForms(const MachineInstr &MI,
                                const MaliSubtarget &ST) {
  if (const TuplePseudo *Pseudo = lookupTuplePseudo(MI.getOpcode()))
    return expandPseudo(MI, *Pseudo);

  UnitForms Forms;
  if (MI.getOpcode() == CONSTANT_ADDRESS) {
    // Keeping it on the unit of branches keeps two addresses out of a tuple.
    MCInst &Move = Forms.On[OnADD].Inst = convertByName(MI, BI_ADD_MOV_i32);
    setOperand(Move, OpName::src0, MCOperand::createExpr(nullptr));
    return Forms;
  }

  const MaliConcreteForms &Concrete = ST.getConcreteForms();
  ArrayRef<uint16_t> Candidates = Concrete.getCandidates(MI.getOpcode());
  for (unsigned Opcode : Candidates) {
    UnitForm &Form =
        Forms.On[lookupInstrDesc(Opcode)->Unit == UnitFMA ? OnFMA : OnADD];
    if (!Form.exists() &&
        (Candidates.size() == 1 || Concrete.canEncodeAs(MI, Opcode)))
      Form.Inst = convertByName(MI, Opcode);
  }
  assert(Forms.any().exists() && "no unit can encode the instruction");
  return Forms;
}
