//===-- MaliSchedule.cpp - Schedule for occupancy, then latency -----------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Twice the threads hide more latency than any order can, so the pass first
// finds out whether the program fits 32 registers. If so, it keeps the
// allocator out of the others. It then sends messages as early as the chosen
// number of registers allows.
//
// It works on SSA form, where only true dependences and memory tie instructions
// together and liveness needs no intervals.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "MaliScheduleRegion.h"
#include "llvm/Support/Debug.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::Mali;

#define DEBUG_TYPE "mali-schedule"

namespace {

class MaliSchedule : public MachineFunctionPass {
public:
  MaliSchedule() : MachineFunctionPass(MaliScheduleID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};

} // namespace

Pass *llvm::createMaliSchedulePass() { return new MaliSchedule(); }

/// Fixed registers keep their order, and their lives stay short.
static bool isBoundary(const MachineInstr &MI, const TargetRegisterInfo &TRI) {
  return MI.isTerminator() || MI.isInlineAsm() || MI.isPosition() ||
         getModifier(MI, OpName::update) == UpdateRetrieve ||
         any_of(MI.operands(), [&](const MachineOperand &Op) {
           return Op.isReg() && Op.getReg().isPhysical() &&
                  getGPRMask(Op.getReg(), TRI);
         });
}

/// Whether inline assembly, whose operands cannot be spilled or moved, rules
/// out the mode with 32 registers.
static bool needsAllRegisters(const MachineInstr &MI,
                              const FunctionContext &Ctx) {
  if (!MI.isInlineAsm())
    return false;
  unsigned Words = 0;
  for (const MachineOperand &Op : MI.operands()) {
    if (!Op.isReg())
      continue;
    if (Op.getReg().isVirtual()) {
      Words += Ctx.TRI.getWords(*Ctx.MRI.getRegClass(Op.getReg()));
      continue;
    }
    uint64_t Fixed = getGPRMask(Op.getReg(), Ctx.TRI);
    if (Fixed & UpperHalfRegisters)
      return true;
    Words += popcount(Fixed);
  }
  return Words > 32 - RegisterHeadroom;
}

static void collectRegions(MachineBasicBlock &MBB, const SSALiveness &Liveness,
                           PressureTracker &Tracker,
                           std::vector<ScheduleRegion> &Regions) {
  const TargetRegisterInfo &TRI =
      *MBB.getParent()->getSubtarget().getRegisterInfo();
  Tracker.reset(Liveness.getLiveOut(MBB));
  MachineBasicBlock::iterator Top = MBB.getFirstNonPHI();
  for (MachineBasicBlock::iterator End = MBB.end(); End != Top;) {
    if (isBoundary(*std::prev(End), TRI)) {
      Tracker.recede(Liveness.getEffects(*--End));
      continue;
    }
    MachineBasicBlock::iterator Begin = End;
    while (Begin != Top && !isBoundary(*std::prev(Begin), TRI))
      --Begin;
    Regions.emplace_back(Begin, End, Tracker.getLive(), Liveness)
        .measure(Tracker);
    End = Begin;
  }
}

bool MaliSchedule::runOnMachineFunction(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) ||
      MF.getTarget().getOptLevel() == CodeGenOptLevel::None)
    return false;

  FunctionContext Ctx(MF);
  SSALiveness Liveness(Ctx);
  PressureTracker Tracker(Ctx.MRI.getNumVirtRegs());
  std::vector<ScheduleRegion> Regions;
  for (MachineBasicBlock &MBB : MF)
    collectRegions(MBB, Liveness, Tracker, Regions);

  // The best order for a number of registers; failing that, the leanest.
  auto Schedule = [&](const ScheduleRegion &Region, unsigned Registers) {
    unsigned Limit = Registers - RegisterHeadroom;
    ScheduleRegion::Order Best = Region.schedule(Tracker, Limit);
    auto Consider = [&](function_ref<ScheduleRegion::Order()> Make) {
      if (Best.Peak <= Limit)
        return;
      ScheduleRegion::Order Other = Make();
      LLVM_DEBUG(dbgs() << "An order with " << Best.Peak
                        << " live words is over the limit of " << Limit
                        << "; the next has " << Other.Peak << '\n');
      if (Other.Peak < Best.Peak)
        Best = std::move(Other);
    };
    Consider([&] { return Region.schedule(Tracker, Limit / 2); });
    Consider([&] { return Region.schedule(Tracker, 0); });
    Consider([&] { return Region.stream(Tracker); });
    Consider([&] { return Region.measure(Tracker); });
    return Best;
  };

  unsigned Available = popcount(Ctx.Info.getUsableGPRs());
  bool MayHalve = Ctx.ST.hasHalfRegisterFile();
  if (MF.hasInlineAsm())
    for (const MachineBasicBlock &MBB : MF)
      for (const MachineInstr &MI : MBB)
        MayHalve &= !needsAllRegisters(MI, Ctx);
  unsigned Registers = MayHalve ? std::min(Available, 32u) : Available;
  SmallVector<ScheduleRegion::Order, 0> Orders;
  while (Orders.size() != Regions.size()) {
    Orders.push_back(Schedule(Regions[Orders.size()], Registers));
    if (Orders.back().Peak > Registers && Registers < Available) {
      LLVM_DEBUG(dbgs() << MF.getName()
                        << " keeps all registers, as a region needs "
                        << Orders.back().Peak << '\n');
      Registers = Available;
      Orders.clear();
    }
  }
  for (auto [Region, Order] : zip_equal(Regions, Orders))
    Region.apply(Order);

  if (Registers < Available) {
    Ctx.Info.reserveUpperHalf();
    Ctx.MRI.freezeReservedRegs();
  }
  return true;
}
