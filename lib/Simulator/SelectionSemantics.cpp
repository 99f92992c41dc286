//===-- SelectionSemantics.cpp - Comparing, choosing and packing ----------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Semantics.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace mali::sim;

template <typename T> static bool holds(unsigned Cond, T A, T B) {
  switch (Cond) {
  case CondEQ:
    return A == B;
  case CondGT:
    return A > B;
  case CondGE:
    return A >= B;
  case CondNE:
    return A != B;
  case CondLT:
    return A < B;
  case CondGTLT:
    return A < B || A > B;
  default:
    return A <= B;
  }
}

static Value truth(bool Holds, bool InDoubt) {
  return {uint64_t(Holds), uint64_t(InDoubt)};
}

static Value isNonZero(Value X) {
  return truth(X.Bits != 0, !X.least() && X.Undefined);
}

/// Makes signed order unsigned order.
static Value bias(Value X) { return X ^ Value{uint64_t(1) << 63}; }

static Value compareIntegers(unsigned Cond, Value A, Value B, bool Signed) {
  if (Cond == CondEQ || Cond == CondNE)
    return isNonZero(A ^ B) ^ Value { Cond == CondEQ };
  if (Signed) {
    A = bias(A);
    B = bias(B);
  }
  return truth(holds(Cond, A.Bits, B.Bits),
               holds(Cond, A.least(), B.most()) !=
                   holds(Cond, A.most(), B.least()));
}

/// An integer that sorts as the float does in IEEE's total order.
static int64_t totalOrderKey(uint64_t Bits, unsigned Width) {
  int64_t Key = SignExtend64(Bits, Width);
  return Key < 0 ? Key ^ INT64_MAX : Key;
}

Value mali::sim::compareSources(const Operands &In) {
  const Source &First = In.Instr.Sources[0];
  unsigned Cond = In.Mods.Cond;
  Value A = In[0], B = In[1];
  if (!First.IsFloat)
    return compareIntegers(Cond, A, B, First.IsSigned);
  bool Holds = Cond == CondTotal ? totalOrderKey(A.Bits, First.ElementBits) <=
                                       totalOrderKey(B.Bits, First.ElementBits)
                                 : holds(Cond, In.real(0), In.real(1));
  return truth(Holds, A.Undefined || B.Undefined);
}

/// Bits on which the two arms agree do not depend on the condition.
static Value choose(Value Condition, Value IfTrue, Value IfFalse) {
  Value Result = Condition.Bits & 1 ? IfTrue : IfFalse;
  if (Condition.Undefined & 1)
    Result.Undefined = (IfTrue ^ IfFalse).most();
  return Result;
}

static Value boolean(const Operands &In, Value Condition) {
  uint64_t True = 1;
  if (In.Mods.ResultType == ResultM1)
    True = In.allOnes();
  else if (In.Mods.ResultType == ResultF1)
    True = encodeFloat(1, In.width(), RoundRTE);
  return choose(Condition, Value{True}, Value{0});
}

/// A tie goes to the third source, the order of the less significant words.
static Value compareMultiword(const Operands &In) {
  bool Signed = In.Instr.Sources[0].IsSigned;
  Value A = In[0], B = In[1], Earlier = In[2].signExtend(32);
  Value Tie = compareIntegers(CondEQ, A, B, Signed);
  auto Test = [&](unsigned Cond) {
    return choose(Tie, compareIntegers(Cond, Earlier, Value{0}, true),
                  compareIntegers(Cond, A, B, Signed));
  };
  if (In.Mods.ResultType != ResultOrder)
    return boolean(In, Test(In.Mods.Cond));
  return choose(Test(CondLT), Value{In.allOnes()}, Test(CondGT));
}

static bool isMask(const Operands &In, unsigned Arm) {
  const Source &S = In.Instr.Sources[Arm], &Mask = In.Instr.Sources[2];
  return !S.isConstant() && S.Register == Mask.Register &&
         S.Parts[In.Element] == Mask.Parts[In.Element];
}

static Value multiplex(const Operands &In) {
  Value A = In[0], B = In[1], C = In[2] & Value{In.allOnes()};
  Value Sign = {uint64_t(1) << (In.width() - 1)};
  switch (In.Mods.Mux) {
  case MuxIntZero:
    return choose(isNonZero(C), B, A);
  case MuxNeg:
    return choose(isNonZero(C & Sign), A, B);
  case MuxFPZero:
    return choose(isNonZero(C & ~Sign), B, A);
  default:
    // An arm that is also the mask is known wherever the mask chooses it.
    if (isMask(In, 0))
      return C | B;
    if (isMask(In, 1))
      return C & A;
    return (A & C) | (B & ~C) | (A & B);
  }
}

Semantics mali::sim::getSelectionSemantics(Operation Op) {
  using In = const Operands &;
  switch (Op) {
  case OpMOV:
  case OpSWZ:
  case OpDTSEL:
    return [](In I) { return I[0]; };
  case OpMKVEC:
    return [](In I) { return I.get(I.Element, 0); };
  case OpMKVEC_V2I8:
    return [](In I) {
      return I.Element < 2 ? I.get(I.Element, 0)
                           : I.get(2, 0) >> 8 * (I.Element - 2);
    };
  case OpCMP_OR:
    return [](In I) { return boolean(I, compareSources(I) | isNonZero(I[2])); };
  case OpCMP_AND:
    return [](In I) { return boolean(I, compareSources(I) & isNonZero(I[2])); };
  case OpCMP_MULTI:
    return compareMultiword;
  case OpCSEL:
    return [](In I) { return choose(compareSources(I), I[2], I[3]); };
  case OpMUX:
    return multiplex;
  case OpATOM_POST:
    return finishAtomic;
  default:
    return nullptr;
  }
}
