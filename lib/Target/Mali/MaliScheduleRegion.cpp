//===-- MaliScheduleRegion.cpp - Orders for a run of instructions ---------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliScheduleRegion.h"
#include "Utils/MaliIntrinsics.h"
#include <set>

using namespace llvm;
using namespace llvm::Mali;

/// No source gives latencies. This is enough to group nearby messages, and
/// short enough to keep their results from living for long.
static constexpr unsigned MessageLatency = 24;

/// How many ready instructions are compared, which keeps the time linear.
static constexpr unsigned Window = 24;

ScheduleRegion::ScheduleRegion(MachineBasicBlock::iterator Begin,
                               MachineBasicBlock::iterator End,
                               SmallVector<RegWords, 0> LiveOut,
                               const SSALiveness &Liveness)
    : End(End), LiveOut(std::move(LiveOut)) {
  DenseMap<Register, unsigned> Definitions;
  for (MachineInstr &MI : make_range(Begin, End)) {
    unsigned Index = Nodes.size();
    const InstrDesc *Desc = lookupInstrDesc(MI.getOpcode());
    bool IsSlow = Desc && Desc->isMessage() && MI.getNumExplicitDefs();
    Nodes.push_back(
        {&MI, Liveness.getEffects(MI), {}, 0, IsSlow ? MessageLatency : 0});
    for (const MachineOperand &Use : MI.all_uses())
      if (auto It = Definitions.find(Use.getReg()); It != Definitions.end())
        addEdge(It->second, Index);
    for (const MachineOperand &Def : MI.all_defs())
      Definitions[Def.getReg()] = Index;
  }
  addMemoryEdges();
}

void ScheduleRegion::addEdge(unsigned From, unsigned To) {
  Nodes[To].Predecessors.push_back(From);
  ++Nodes[From].NumSuccessors;
}

/// The memories that \p MI may touch, as a mask of MemoryState indices.
static unsigned getMemories(const MachineInstr &MI) {
  enum { Global = 1, Local = 2, Private = 4, All = 7 };
  if (MI.hasUnmodeledSideEffects())
    return All;
  if (!MI.mayLoadOrStore() || MI.isDereferenceableInvariantLoad())
    return 0;
  if (!MI.hasOneMemOperand() || MI.hasOrderedMemoryRef())
    return All;
  unsigned Space = MI.memoperands().front()->getAddrSpace();
  return Space == AS::Local ? Local : Space == AS::Private ? Private : Global;
}

void ScheduleRegion::addMemoryEdges() {
  struct MemoryState {
    std::optional<unsigned> LastWrite;
    SmallVector<unsigned, 8> Reads;
  } Memories[3];

  for (auto [Index, N] : enumerate(Nodes)) {
    const MachineInstr &MI = *N.MI;
    bool Writes = MI.mayStore() || MI.hasUnmodeledSideEffects() ||
                  (MI.mayLoad() && MI.hasOrderedMemoryRef());
    unsigned Mask = getMemories(MI);
    for (auto [Bit, Memory] : enumerate(Memories)) {
      if (!(Mask >> Bit & 1))
        continue;
      if (Memory.LastWrite)
        addEdge(*Memory.LastWrite, Index);
      if (!Writes) {
        Memory.Reads.push_back(Index);
        continue;
      }
      for (unsigned Read : Memory.Reads)
        addEdge(Read, Index);
      Memory = {Index, {}};
    }
  }
}

ScheduleRegion::Order ScheduleRegion::measure(PressureTracker &Tracker) const {
  Tracker.reset(LiveOut);
  Order O;
  for (unsigned Index : reverse(seq<unsigned>(Nodes.size()))) {
    O.Nodes.push_back(Index);
    O.Peak = std::max(O.Peak, Tracker.recede(Nodes[Index].Effects));
  }
  return O;
}

ScheduleRegion::Order ScheduleRegion::schedule(PressureTracker &Tracker,
                                               unsigned Limit) const {
  Tracker.reset(LiveOut);
  SmallVector<unsigned, 0> Unplaced, NotBefore(Nodes.size());
  // Those that came last are tried first, which settles every tie.
  std::set<unsigned, std::greater<>> Ready;
  for (auto [Index, N] : enumerate(Nodes)) {
    Unplaced.push_back(N.NumSuccessors);
    if (!N.NumSuccessors)
      Ready.insert(Index);
  }

  Order O;
  unsigned Time = 0;
  while (!Ready.empty()) {
    std::tuple<int, int, int> BestCost;
    std::optional<unsigned> Best;
    unsigned Tried = 0;
    for (unsigned Index : Ready) {
      const Node &N = Nodes[Index];
      int Change = Tracker.getChange(N.Effects);
      int Excess = std::max<int>(Tracker.getPressure() + Change - Limit, 0);
      int Stall = std::max<int>(NotBefore[Index] - Time, 0);
      // Copies and constants belong right before their users.
      bool IsFiller = N.MI->isTransient() ||
                      (N.Effects.Defs.empty() && N.MI->getNumExplicitDefs());
      std::tuple Cost(Excess, Stall, int(!IsFiller));
      if (!Best || Cost < BestCost)
        std::tie(Best, BestCost) = std::tuple(Index, Cost);
      if (++Tried == Window)
        break;
    }

    const Node &N = Nodes[*Best];
    Ready.erase(*Best);
    O.Nodes.push_back(*Best);
    O.Peak = std::max(O.Peak, Tracker.recede(N.Effects));
    Time = std::max(Time, NotBefore[*Best]) + !N.MI->isTransient();
    for (unsigned Pred : N.Predecessors) {
      NotBefore[Pred] = Time + Nodes[Pred].Latency;
      if (!--Unplaced[Pred])
        Ready.insert(Pred);
    }
  }
  return O;
}

void ScheduleRegion::apply(const Order &O) {
  for (unsigned Index : reverse(O.Nodes)) {
    MachineInstr *MI = Nodes[Index].MI;
    MI->getParent()->splice(End, MI->getParent(), MI);
  }
}
