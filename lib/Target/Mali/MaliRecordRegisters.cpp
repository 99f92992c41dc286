//===-- MaliRecordRegisters.cpp - Note the registers in use ---------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Records, after allocation, what the driver must know of the registers: how
// many each thread needs, and which hold a value on entry.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "MaliMachinePass.h"
#include "llvm/InitializePasses.h"

using namespace llvm;
using namespace llvm::Mali;

#define DEBUG_TYPE "mali-record-registers"
#define PASS_NAME "Mali register use"

namespace {

class MaliRecordRegisters : public MachineFunctionPass {
public:
  static char ID;
  MaliRecordRegisters() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return PASS_NAME; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};

} // namespace

char MaliRecordRegisters::ID = 0;
INITIALIZE_PASS_BEGIN(MaliRecordRegisters, DEBUG_TYPE, PASS_NAME, false, false)
INITIALIZE_PASS_DEPENDENCY(MachineLoopInfoWrapperPass)
INITIALIZE_PASS_END(MaliRecordRegisters, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createMaliRecordRegistersPass() {
  return new MaliRecordRegisters();
}

bool MaliRecordRegisters::runOnMachineFunction(MachineFunction &MF) {
  constexpr uint64_t Preloadable = ~uint64_t(0) << 48;
  // A blend shader that the driver may attach reads these.
  constexpr uint64_t CoverageAndSample = uint64_t(3) << 60;

  FunctionContext Ctx(MF);
  uint64_t Used = 0;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      for (const MachineOperand &Op : MI.operands())
        if (Op.isReg() && !MI.isMetaInstruction())
          Used |= getGPRMask(Op.getReg(), Ctx.TRI);
  uint64_t LiveIn = 0;
  for (auto [Reg, Copy] : Ctx.MRI.liveins())
    LiveIn |= getGPRMask(Reg, Ctx.TRI);

  ProgramInfo &Program = Ctx.Info.program();
  bool FitsHalf = Ctx.ST.hasHalfRegisterFile() && !(Used & UpperHalfRegisters);
  Program.Registers = FitsHalf ? 32 : 64;
  Program.PreloadMask = LiveIn & Used & Preloadable;
  if (Program.Stage == Stage::Fragment)
    Program.PreloadMask |= CoverageAndSample;
  Program.Loops = getAnalysis<MachineLoopInfoWrapperPass>()
                      .getLI()
                      .getLoopsInPreorder()
                      .size();
  return false;
}
