//===-- MaliMCInstLower.h - From MachineInstr to MCInst ---------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_MALIMCINSTLOWER_H
#define LLVM_LIB_TARGET_MALI_MALIMCINSTLOWER_H

#include "llvm/MC/MCInst.h"

namespace llvm {

class AsmPrinter;
class MachineInstr;
class MachineOperand;

namespace Mali {

MCOperand lowerOperand(const MachineOperand &Op, AsmPrinter &Printer);
MCInst lowerInstruction(const MachineInstr &MI, AsmPrinter &Printer);

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_MALIMCINSTLOWER_H
