//===-- Mali.td - Describe the Mali target -----------------*- tablegen -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "llvm/TableGen/SearchableTable.td"
include "llvm/Target/Target.td"

include "MaliRegisterInfo.td"
include "MaliOperations.td"
include "MaliModifiers.td"
include "MaliInstrFormats.td"
include "MaliSchedule.td"
include "MaliProcessors.td"

include "Valhall/Valhall.td"
include "Bifrost/Bifrost.td"
include "MaliInstrInfo.td"

defm : RemapAllTargetPseudoPointerOperands<GPR64>;

def MaliInstrInfo : InstrInfo {
  let guessInstructionProperties = false;
}

def Mali : Target {
  let InstructionSet = MaliInstrInfo;
  let AllowRegisterRenaming = true;
}
