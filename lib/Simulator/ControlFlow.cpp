//===-- ControlFlow.cpp - Which threads run next --------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each thread has its own program counter. The active threads stay together
// until a packet reconverges or branches; the warp then takes the lowest
// address.
//
//===----------------------------------------------------------------------===//

#include "Core.h"
#include "Validator.h"
#include "Warp.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace mali::sim;

void Warp::decideBranch(const Packet &P) {
  const Branch &Exit = P.Exit;
  const Instruction &I = P.Instructions[Exit.Instr];
  if (Exit.Kind == Branch::Conditional)
    Taken = testLanes(I);
  else if (Exit.Kind == Branch::Always)
    Taken = Active;

  for (unsigned Lane : SetBits(Taken)) {
    Value Target = read(Exit.Target, Lane);
    if (Exit.IsDirect) {
      Targets[Lane] = Target.Bits;
      continue;
    }
    if (uint32_t(Target.Undefined))
      failUndefined(I, Lane, "the target");
    if (Exit.IsRelative)
      Targets[Lane] = P.Address + P.Size + int32_t(Target.Bits);
    else if (IsBifrost && !Lo_32(Target.Bits))
      Targets[Lane] = 0;
    else
      Targets[Lane] = Make_64(Hi_32(P.Address), Lo_32(Target.Bits));
  }
}

void Warp::park(const Packet *At, LaneMask Lanes) {
  auto *Place = partition_point(
      Waiting, [&](const Parked &Group) { return Group.At > At; });
  if (Place != Waiting.end() && Place->At == At)
    Place->Lanes |= Lanes;
  else
    Waiting.insert(Place, {At, Lanes});
}

void Warp::park(const Packet &From, uint64_t Address, LaneMask Lanes) {
  if (IsBifrost && Address == 0)
    return;
  const Packet *Target = Env.Packets.find(Address);
  if (!Target)
    return Env.Report.fail({"C1", "B31"}, From,
                           "there is no code at its target, " +
                               Env.Report.describeAddress(Address));
  Env.Rules.checkIndirectTarget(*Target);
  park(Target, Lanes);
}

void Warp::resumeLowest() {
  Parked Lowest = Waiting.empty() ? Parked{nullptr, 0} : Waiting.pop_back_val();
  Current = Lowest.At;
  Active = Lowest.Lanes;
}

void Warp::retire(LaneMask Lanes) {
  Active &= ~Lanes;
  for (Parked &Group : Waiting)
    Group.Lanes &= ~Lanes;
  erase_if(Waiting, [](const Parked &Group) { return !Group.Lanes; });
}

void Warp::discard(LaneMask Lanes) {
  Helpers |= Lanes;
  for (LaneMask Quad = 0xF; Quad < 1 << MaxLanes; Quad <<= 4)
    if (Quad & Lanes && !(Quad & Launched & ~Helpers))
      DeadQuads |= Quad;
}

void Warp::leave(const Packet &P) {
  bool Calls = std::exchange(CallsBlendShader, false);
  if (Calls && !IsBifrost) {
    // The call follows the BLEND, whose flow is ignored.
    Current = P.Next;
    return;
  }
  if (P.MayCallBlendShader && !Calls)
    makeUndefined(BlendClobbers);
  wait(P);
  if (LaneMask Lanes = std::exchange(DeadQuads, 0) |
                       (P.RetiresHelpers ? Active & Helpers : 0))
    retire(Lanes);

  LaneMask Leaving = std::exchange(Taken, 0) & Active;
  LaneMask Staying = P.Ends ? 0 : Active & ~Leaving;
  const Packet *Next =
      P.BlendSkip ? Env.Packets.find(P.Address + P.Size + P.BlendSkip) : P.Next;
  if (Staying && !Leaving && (!P.Reconverges || Waiting.empty())) {
    Current = Next;
    if (any_of(Waiting, [&](const Parked &Group) { return Group.At == Next; }))
      Env.Report.warn({"C4", "B32"}, P,
                      "it falls past waiting threads and does not reconverge");
    return;
  }

  // Mesa leaves a loop by a jump without the mark, even before a barrier, so a
  // taken branch is treated as if it had one.
  bool Unmarked = !P.Reconverges && !P.Ends;
  if (Staying)
    park(Next, Staying);
  for (LaneMask Left = Leaving; Left;) {
    uint64_t Address = Targets[countr_zero(Left)];
    LaneMask Group = 0;
    for (unsigned Lane : SetBits(Left))
      Group |= LaneMask(Targets[Lane] == Address) << Lane;
    Left &= ~Group;
    if (Unmarked && Group != Active)
      Env.Report.warn({"C3", "B32"}, P,
                      "it splits the warp and does not reconverge");
    else if (Unmarked && P.Exit.IsDirect && !Waiting.empty() &&
             Waiting.back().At->Address <= Address)
      Env.Report.warn({"C4", "B32"}, P,
                      "it jumps past waiting threads and does not reconverge");
    park(P, Address, Group);
  }
  resumeLowest();
}
