//===-- BifrostAllocation.cpp - Registers for a scheduled region ----------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A value that only its own tuple and the next one read needs no register.
// The others are intervals on one line: fixed values are placed first, then
// runs of staging registers, and then single values in the order of their
// start.
//
//===----------------------------------------------------------------------===//

#include "BifrostRegion.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Bifrost;

/// Writing a register that a message may still be using costs a wait, so it is
/// left alone for this many tuples if others are free.
constexpr int MessageShadow = 24;

Allocation::Allocation(const Region &R, ArrayRef<PlannedTuple> Tuples)
    : R(R), Tuples(Tuples), Lifetimes(R.Values.size()) {
  int Length = Tuples.size(), ClauseEnd = 0;
  auto Extend = [&](Index V, int Time) {
    Lifetimes[V].End = std::max(Lifetimes[V].End, Time);
  };
  for (int Time = 0; Time != Length; ++Time) {
    if (Time == ClauseEnd)
      do
        ++ClauseEnd;
      while (ClauseEnd != Length && !Tuples[ClauseEnd].StartsClause);

    for (Side S : BothSides) {
      Placement P = Tuples[Time].On[S];
      if (!P)
        continue;
      const Node &N = R.Nodes[P.Node];
      for (Index V : N.job(P.As).Reads)
        if (!isPassedThrough(V, Time))
          Extend(V, Time);
      if (P.As == Role::Feeder)
        continue;
      if (Index V = N.Results[S]; V != NoIndex)
        Lifetimes[V] = {Time, S, R.Values[V].NeedsRegister ? Time + 1 : -1};
      // The rest of the clause cannot write what a message uses.
      for (Index V : concat<const Index>(N.Sent, N.Received)) {
        if (R.Values[V].Def == P.Node)
          Lifetimes[V].DefTime = Time;
        Lifetimes[V].IsStaging = true;
        Extend(V, ClauseEnd);
      }
    }
  }
  for (auto [V, Value] : enumerate(R.Values))
    if (Value.IsLiveOut)
      Extend(V, Length);
}

bool Allocation::isPassedThrough(Index Value, unsigned Time) const {
  int DefTime = Lifetimes[Value].DefTime;
  return DefTime == int(Time) ||
         (DefTime + 1 == int(Time) && !Tuples[Time].StartsClause);
}

MCRegister Allocation::getSource(Index Value, unsigned Time) const {
  const Lifetime &Life = Lifetimes[Value];
  if (!isPassedThrough(Value, Time))
    return getGPR(Life.Reg);
  if (Life.DefTime == int(Time))
    return Mali::T;
  return Life.DefSide == OnFMA ? T0 : T1;
}

std::optional<unsigned> Allocation::getRegister(Index Value) const {
  const Lifetime &Life = Lifetimes[Value];
  return Life.isWritten() ? std::optional<unsigned>(Life.Reg) : std::nullopt;
}

bool Allocation::tryAssign(ArrayRef<Index> Order, bool AvoidsWaits) {
  int Length = Tuples.size() + 1;
  std::vector<uint64_t> Busy(Length), Shadowed(Length);
  while (!Order.empty()) {
    Index Group = R.Values[Order.front()].Group;
    ArrayRef<Index> Members =
        Order.take_while([&](Index V) { return R.Values[V].Group == Group; });
    Order = Order.drop_front(Members.size());
    unsigned Lowest = NumGPRs;
    for (Index V : Members)
      Lowest = std::min<unsigned>(Lowest, R.Values[V].Reg);

    // Bit N says that the lowest member can have rN.
    uint64_t Free = uint64_t(1) << Lowest;
    if (Group != FixedGroup) {
      uint64_t Quiet = Free = ~uint64_t(0);
      int End = 0;
      for (Index V : Members) {
        const Lifetime &Life = Lifetimes[V];
        uint64_t Open = R.Pool;
        for (int Time = Life.DefTime + 1; Time <= Life.End; ++Time)
          Open &= ~Busy[Time];
        Free &= Open >> (R.Values[V].Reg - Lowest);
        Quiet &= ~Shadowed[Life.DefTime + 1] >> (R.Values[V].Reg - Lowest);
        End = std::max(End, Life.End);
      }
      if (!Free)
        return false;
      if (AvoidsWaits && Free & Quiet)
        Free &= Quiet;
      // Taking the shortest gap leaves the long ones for those that need them.
      for (int Time = End + 1; Time < Length; ++Time)
        if (Free & Busy[Time]) {
          Free &= Busy[Time];
          break;
        }
    }

    for (Index V : Members) {
      Lifetime &Life = Lifetimes[V];
      Life.Reg = countr_zero(Free) + R.Values[V].Reg - Lowest;
      uint64_t Bit = uint64_t(1) << Life.Reg;
      for (int Time = Life.DefTime + 1; Time <= Life.End; ++Time)
        Busy[Time] |= Bit;
      // A result that has been read has arrived.
      const RegionValue &Value = R.Values[V];
      bool HasArrived = !Value.Users.empty() &&
                        !is_contained(R.Nodes[Value.Users.back()].Sent, V);
      if (Life.IsStaging && !HasArrived)
        for (int Time :
             seq(Life.End, std::min(Life.End + MessageShadow, Length)))
          Shadowed[Time] |= Bit;
    }
  }
  return true;
}

bool Allocation::assignRegisters() {
  SmallVector<Index, 64> Order;
  std::vector<int> GroupStart(R.Values.size(), INT_MAX);
  std::vector<unsigned> GroupSize(R.Values.size());
  for (auto [V, Value] : enumerate(R.Values)) {
    if (!Lifetimes[V].isWritten())
      continue;
    Order.push_back(V);
    if (Value.Group == FixedGroup)
      continue;
    GroupStart[Value.Group] =
        std::min(GroupStart[Value.Group], Lifetimes[V].DefTime);
    ++GroupSize[Value.Group];
  }

  auto Rank = [&](Index V) {
    Index Group = R.Values[V].Group;
    if (Group == FixedGroup)
      return std::tuple(0, 0, Group, V);
    return std::tuple(GroupSize[Group] > 1 ? 1 : 2, GroupStart[Group], Group,
                      V);
  };
  sort(Order, [&](Index A, Index B) { return Rank(A) < Rank(B); });
  return tryAssign(Order, /*AvoidsWaits=*/true) ||
         tryAssign(Order, /*AvoidsWaits=*/false);
}
