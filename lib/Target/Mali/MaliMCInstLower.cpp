//===-- MaliMCInstLower.cpp - From MachineInstr to MCInst -----------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliMCInstLower.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/MC/MCExpr.h"

using namespace llvm;

MCOperand Mali::lowerOperand(const MachineOperand &Op, AsmPrinter &Printer) {
  auto Reference = [&](const MCSymbol *Symbol) {
    return MCOperand::createExpr(
        MCSymbolRefExpr::create(Symbol, Printer.OutContext));
  };
  switch (Op.getType()) {
  case MachineOperand::MO_Register:
    return MCOperand::createReg(Op.getReg());
  case MachineOperand::MO_Immediate:
    return MCOperand::createImm(Op.getImm());
  case MachineOperand::MO_MachineBasicBlock:
    return Reference(Op.getMBB()->getSymbol());
  case MachineOperand::MO_GlobalAddress:
    assert(!Op.getOffset() && "offsets are not folded into addresses");
    return Reference(Printer.getSymbol(Op.getGlobal()));
  default:
    llvm_unreachable("no instruction has such an operand");
  }
}

MCInst Mali::lowerInstruction(const MachineInstr &MI, AsmPrinter &Printer) {
  MCInst Inst;
  Inst.setOpcode(MI.getOpcode());
  for (const MachineOperand &Op : MI.explicit_operands())
    Inst.addOperand(lowerOperand(Op, Printer));
  return Inst;
}
