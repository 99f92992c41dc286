//===-- ValhallExpand.cpp - Choose Valhall instructions -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gives each neutral instruction its Valhall form. Only FENCE, END and
// BLEND_CALL are left, for the passes that place waits and flow.
//
//===----------------------------------------------------------------------===//

#include "MaliMachineFunctionInfo.h"
#include "MaliSubtarget.h"
#include "ValhallPasses.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/Target/TargetMachine.h"

#define DEBUG_TYPE "mali-valhall-expand"

using namespace llvm;
using namespace llvm::Mali;

namespace {

class ValhallExpand : public MachineFunctionPass {
public:
  static char ID;
  ValhallExpand() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override;
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setNoVRegs();
  }
};

} // namespace

char ValhallExpand::ID = 0;
INITIALIZE_PASS(ValhallExpand, DEBUG_TYPE, "Mali: choose Valhall instructions",
                false, false)

FunctionPass *llvm::createValhallExpandPass() { return new ValhallExpand(); }

static bool onlyEnds(const MachineBasicBlock &MBB) {
  auto First = find_if(
      MBB, [](const MachineInstr &MI) { return !MI.isMetaInstruction(); });
  return First != MBB.end() && First->getOpcode() == END;
}

/// Any instruction can end a thread, so no block needs to jump to an END.
static void endEarly(MachineBasicBlock &Exit, const MaliInstrInfo &TII) {
  for (MachineBasicBlock *Pred : to_vector(Exit.predecessors())) {
    if (Pred->succ_size() != 1 || Pred->getFirstNonDebugInstr() == Pred->end())
      continue;
    TII.removeBranch(*Pred);
    TII.build(*Pred, Pred->end(), DebugLoc(), END, {});
    Pred->removeSuccessor(&Exit);
  }
  if (Exit.pred_empty() && !Exit.isEntryBlock())
    Exit.eraseFromParent();
}

/// A blend shader goes back to its caller's r48, unless that is zero.
static void returnFromBlendShader(MachineInstr &End, const MaliInstrInfo &TII) {
  MachineBasicBlock &MBB = *End.getParent();
  TII.build(MBB, End, End.getDebugLoc(), FENCE, {});
  TII.build(MBB, End, End.getDebugLoc(), VA_BRANCHZI,
            {{OpName::src0, Register(R48)},
             {OpName::src1, Register(R48)},
             {OpName::cmp, CondNE},
             {OpName::absolute, 1}});
}

static void expand(MachineInstr &MI, const MaliSubtarget &ST) {
  const MaliInstrInfo &TII = *ST.getInstrInfo();
  switch (MI.getOpcode()) {
  case FENCE:
    return;
  case END:
    if (MI.getMF()->getInfo<MaliMachineFunctionInfo>()->program().Stage ==
        Stage::Blend)
      returnFromBlendShader(MI, TII);
    return;
  case BR:
    TII.rebuild(MI, VA_BRANCHZ, {{OpName::cmp, CondEQ}});
    break;
  case BRCOND: {
    bool IsHigh = getLaneMap(getSourceMods(MI, 0).Swz, TypeU16)[0].Offset;
    TII.rebuild(MI, VA_BRANCHZ,
                {{OpName::src0_mods, IsHigh ? SwizzleH1 : SwizzleH0}});
    break;
  }
  case CONSTANT_ADDRESS:
    TII.rebuild(MI, VA_IADD_IMM_i32,
                {{OpName::src0, Register(PROGRAM_COUNTER_W0)},
                 {OpName::constant, *getNamedOperand(MI, OpName::symbol)}});
    break;
  default: {
    const MaliConcreteForms &Forms = ST.getConcreteForms();
    SmallVector<unsigned, 2> Encodable = Forms.getEncodableForms(MI);
    assert(!Encodable.empty() && "selected an operation that Valhall lacks");
    // Without a form the instruction stays, for the encoder to report.
    if (!Encodable.empty())
      Forms.convert(MI, Encodable.front());
    return;
  }
  }
  MI.eraseFromParent();
}

bool ValhallExpand::runOnMachineFunction(MachineFunction &MF) {
  const auto &ST = MF.getSubtarget<MaliSubtarget>();
  if (MF.getInfo<MaliMachineFunctionInfo>()->program().Stage != Stage::Blend)
    for (MachineBasicBlock &MBB : make_early_inc_range(MF))
      if (onlyEnds(MBB))
        endEarly(MBB, *ST.getInstrInfo());

  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const InstrDesc *Desc = lookupInstrDesc(MI.getOpcode());
      if (Desc && Desc->Set == SetNeutral)
        expand(MI, ST);
    }
  }
  return true;
}
