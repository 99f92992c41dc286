//===-- BifrostClauseLayout.cpp - Ports and constants of a clause ---------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Assembly text names operands, not the ports and constant slots that carry
// them. Where the text leaves a choice, it is made as Mesa's compiler makes it,
// so that Mesa's binaries need no further syntax.
//
//===----------------------------------------------------------------------===//

#include "BifrostClauseRules.h"
#include "MaliMCTargetDesc.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Bifrost;

using Result = std::optional<Violation>;

//===----------------------------------------------------------------------===//
// FAU values
//===----------------------------------------------------------------------===//

bool FAUUse::addSlot(uint8_t FAU) {
  if (NumLiterals || Slot.value_or(FAU) != FAU)
    return false;
  Slot = FAU;
  return true;
}

bool FAUUse::addLiteral(uint64_t Value) {
  if (is_contained(literals(), Value))
    return true;
  if (Slot || NumLiterals == 2)
    return false;
  Literals[NumLiterals++] = Value;
  if (NumLiterals == 2 && Literals[0] > Literals[1])
    std::swap(Literals[0], Literals[1]);
  return true;
}

bool FAUUse::add(const FAUUse &Other) {
  if (Other.Slot)
    return addSlot(*Other.Slot);
  FAUUse Sum = *this;
  for (uint64_t Value : Other.literals())
    if (!Sum.addLiteral(Value))
      return false;
  *this = Sum;
  return true;
}

namespace {

/// The literals of a clause, paired into 64-bit constants.
struct ConstantPool {
  struct Pair {
    uint64_t Low = 0;
    uint64_t High = 0;
  };
  SmallVector<Pair, MaxTuples> Pairs;
  /// Which pair each tuple reads, or -1.
  std::array<int, MaxTuples> Readers;

  explicit ConstantPool(ArrayRef<FAUUse> Tuples);
  void exchange(int A, int B);
  bool isRelative(unsigned I) const {
    return Pairs[I].High == FAUUse::Relative;
  }
  unsigned topNibble(unsigned I) const { return Lo_32(Pairs[I].High) >> 28; }
};

} // namespace

ConstantPool::ConstantPool(ArrayRef<FAUUse> Tuples) {
  Readers.fill(-1);
  for (auto [I, Use] : enumerate(Tuples)) {
    ArrayRef<uint64_t> Values = Use.literals();
    if (Values.size() != 2)
      continue;
    Readers[I] = find_if(Pairs,
                         [&](const Pair &P) {
                           return P.Low == Values[0] && P.High == Values[1];
                         }) -
                 Pairs.begin();
    if (Readers[I] == int(Pairs.size()))
      Pairs.push_back({Values[0], Values[1]});
  }

  // A lone literal waits for another to share a constant with.
  std::optional<uint64_t> Waiting;
  for (auto [I, Use] : enumerate(Tuples)) {
    if (Use.literals().size() != 1)
      continue;
    uint64_t Value = Use.literals()[0];
    Readers[I] =
        find_if(Pairs,
                [&](const Pair &P) {
                  return P.High == Value ||
                         (P.Low == Value && P.High != FAUUse::Relative);
                }) -
        Pairs.begin();
    if (Readers[I] != int(Pairs.size()) || Waiting == Value)
      continue;
    if (!Waiting) {
      Waiting = Value;
      continue;
    }
    Pairs.push_back({std::min(*Waiting, Value), std::max(*Waiting, Value)});
    Waiting.reset();
  }
  if (Waiting)
    Pairs.push_back({0, *Waiting});
}

void ConstantPool::exchange(int A, int B) {
  std::swap(Pairs[A], Pairs[B]);
  for (int &Reader : Readers)
    if (Reader == A || Reader == B)
      Reader = A + B - Reader;
}

bool Bifrost::canEmbedConstants(ArrayRef<FAUUse> Tuples) {
  // No tuple reads more than one constant, and seven tuples have the first
  // format that cannot give each its own.
  return Tuples.size() <= MaxConstants ||
         ConstantPool(Tuples).Pairs.size() <= getMaxConstants(Tuples.size());
}

/// The difference of the top nibbles of a quadword's two constants is read as
/// their modifier. This one makes the first high word PC-relative, and those
/// from 1 to 7 are not plain.
constexpr unsigned RelativeHighModifier = 4;

static void storeConstants(Clause &C, ConstantPool &Pool) {
  unsigned NumTuples = C.Tuples.size();
  unsigned First = hasInlineConstant(NumTuples);
  Pool.Pairs.resize(std::max<size_t>(Pool.Pairs.size(), First));
  C.InlineModifiers = 0;
  if (First && Pool.isRelative(0)) {
    if (hasInlineModifiers(NumTuples)) {
      C.InlineModifiers = RelativeHighModifier;
    } else {
      Pool.Pairs.resize(std::max<size_t>(Pool.Pairs.size(), 2));
      Pool.exchange(0, 1);
    }
  }

  unsigned NumUsed = Pool.Pairs.size();
  Pool.Pairs.resize(First + alignTo(NumUsed - First, 2));
  C.Constants.assign(Pool.Pairs.size(), ClauseConstant());
  for (unsigned A = First, B = A + 1; A < NumUsed; A += 2, B += 2) {
    unsigned Modifier = (Pool.topNibble(A) - Pool.topNibble(B)) % 16;
    if (Pool.isRelative(A) || Pool.isRelative(B)) {
      if (Pool.isRelative(B))
        Pool.exchange(A, B);
      C.Constants[A].Bits = uint64_t(Pool.topNibble(B) + RelativeHighModifier)
                            << 60;
    } else if (Modifier >= 1 && Modifier <= 7) {
      if (B == NumUsed)
        C.Constants[B].Bits = uint64_t(Pool.topNibble(A)) << 60;
      else
        Pool.exchange(A, B);
    }
  }
  for (auto [K, P] : zip_equal(C.Constants, Pool.Pairs))
    K.Bits |= Make_64(Lo_32(P.High), Lo_32(P.Low) & ~15u);
}

//===----------------------------------------------------------------------===//
// Sources
//===----------------------------------------------------------------------===//

/// Calls \p Visit on each source of \p Tup that has no selector, until it
/// names a broken rule.
template <typename VisitorT>
static Result forEachOpenSource(Tuple &Tup, VisitorT Visit) {
  for (TupleInst *I : Tup.instructions())
    for (unsigned P = 0, E = I->encoding().Selectors.size(); P != E; ++P)
      if (I->Selectors[P] == NoSelector)
        if (std::optional<Rule> Broken = Visit(I->source(P), I->Selectors[P]))
          return Violation{*Broken, I};
  return std::nullopt;
}

static bool isInFile(const MCOperand &Op, RegFile File) {
  return Op.isReg() && getRegFile(Op.getReg(), getMCRegisterInfo()) == File;
}

static unsigned getNumber(const MCOperand &Op) {
  return getRegNumber(Op.getReg(), getMCRegisterInfo());
}

/// Gives selectors to the registers of \p Tup, filling ports unless they are
/// \p Fixed. The FMA unit's first two sources come first, so they never get
/// port 2, which they cannot read.
static Result assignPorts(Tuple &Tup, bool Fixed) {
  ReadPorts &Ports = Tup.Ports;
  if (!Fixed) {
    Ports = {};
    unsigned Used = 0;
    Result Excess = forEachOpenSource(
        Tup, [&](const MCOperand &Op, Selector &) -> std::optional<Rule> {
          if (!isInFile(Op, RegFile::General) ||
              is_contained(Ports, getNumber(Op)))
            return std::nullopt;
          if (Used == getMaxPortReads(0))
            return Rule::ThreeReads;
          Ports[Used++] = getNumber(Op);
          return std::nullopt;
        });
    if (Excess)
      return Excess;
    if (Ports[1] && Ports[0] > Ports[1])
      std::swap(Ports[0], Ports[1]);
  }
  return forEachOpenSource(
      Tup, [&](const MCOperand &Op, Selector &Sel) -> std::optional<Rule> {
        if (isInFile(Op, RegFile::Passthrough)) {
          Sel = Op.getReg() == Mali::T ? Stage
                : Op.getReg() == T0    ? PreviousFMA
                                       : PreviousADD;
        } else if (isInFile(Op, RegFile::General)) {
          auto *Port = find(Ports, getNumber(Op));
          if (Port == Ports.end())
            return Rule::NoSuchPort;
          Sel = static_cast<Selector>(Port - Ports.begin());
        }
        return std::nullopt;
      });
}

static Result collectFAUUse(Tuple &Tup, FAUUse &Use, const MCExpr *&Target) {
  return forEachOpenSource(
      Tup, [&](const MCOperand &Op, Selector &) -> std::optional<Rule> {
        if (Op.isExpr() && std::exchange(Target, Op.getExpr()))
          return Rule::OneRelativeConstant;
        if (Op.isReg() && !getRegisterFAU(Op.getReg()))
          return Rule::NoSuchFAUValue;
        bool Fits = Op.isReg()   ? Use.addSlot(*getRegisterFAU(Op.getReg()))
                    : Op.isImm() ? Use.addLiteral(Lo_32(Op.getImm()))
                                 : Use.addLiteral(FAUUse::Relative);
        return Fits ? std::nullopt : std::optional(Rule::OneFAUValue);
      });
}

/// Which half of the tuple's FAU value is \p Op.
static std::optional<Selector> findInFAU(Clause &C, uint8_t FAU,
                                         const MCOperand &Op) {
  std::optional<unsigned> Index = getConstantIndex(FAU);
  if (Op.isReg() || !Index) {
    if (!Op.isReg() || getRegisterFAU(Op.getReg()) != FAU)
      return std::nullopt;
    return getNumber(Op) % 2 ? FAUHigh : FAULow;
  }

  ClauseConstant &K = C.Constants[*Index];
  if (Op.isExpr()) {
    if (!canHaveTarget(C, *Index))
      return std::nullopt;
    K.Bits &= ~TargetOffsetMask;
    K.Target = Op.getExpr();
    return FAUHigh;
  }
  uint32_t Value = Op.getImm();
  if ((K.Mode == PCMode::None || K.Mode == PCMode::High) &&
      Value == (Lo_32(K.Bits) | (FAU & 15)))
    return FAULow;
  if (K.Mode == PCMode::None && Value == Hi_32(K.Bits))
    return FAUHigh;
  return std::nullopt;
}

static bool isStorable(const Clause &C) {
  unsigned NumTuples = C.Tuples.size(), Count = C.Constants.size();
  unsigned Inline = hasInlineConstant(NumTuples);
  return Count % 2 == Inline &&
         Count <= alignTo(getMaxConstants(NumTuples) - Inline, 2) + Inline &&
         (!C.InlineModifiers || hasInlineModifiers(NumTuples));
}

static Result assignFAU(Clause &C, LayoutHints Hints) {
  SmallVector<FAUUse, MaxTuples> Uses(C.Tuples.size());
  const MCExpr *Target = nullptr;
  for (auto [Tup, Use] : zip_equal(C.Tuples, Uses))
    if (Result Broken = collectFAUUse(Tup, Use, Target))
      return Broken;

  ConstantPool Pool(Uses);
  if (!Hints.Constants) {
    if (!canEmbedConstants(Uses))
      return Violation{Rule::TooManyConstants};
    storeConstants(C, Pool);
  }
  if (!isStorable(C) || !deriveConstantModes(C))
    return Violation{Rule::ConstantList};

  for (auto [I, Tup] : enumerate(C.Tuples)) {
    int Pair = Hints.Constants ? -1 : Pool.Readers[I];
    if (!(Hints.FAU >> I & 1))
      Tup.FAU = Pair >= 0 ? getConstantFAU(Pair, Pool.Pairs[Pair].Low & 15)
                          : Uses[I].slot().value_or(Tup.ADD.desc().Op == OpATEST
                                                        ? FAUATestDatum
                                                        : FAUZero);
    uint8_t FAU = Tup.FAU;
    std::optional<unsigned> Index = getConstantIndex(FAU);
    if (Index ? *Index >= C.Constants.size() : !getFAURegister(FAU, false))
      return Violation{Rule::NoSuchFAUValue, &Tup.FMA};
    Result Missing = forEachOpenSource(
        Tup, [&](const MCOperand &Op, Selector &Sel) -> std::optional<Rule> {
          Sel = findInFAU(C, FAU, Op).value_or(NoSelector);
          return Sel == NoSelector ? std::optional(Rule::NoSuchFAUValue)
                                   : std::nullopt;
        });
    if (Missing)
      return Missing;
  }
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// Whether the result has an encoding
//===----------------------------------------------------------------------===//

static Violation explainRegisterBlock(const Clause &C, unsigned Index) {
  const Tuple &Reader = C.Tuples[Index];
  const Tuple &Writer = Index ? C.Tuples[Index - 1] : C.Tuples.back();
  unsigned Writes = Writer.FMA.Dest.has_value() + Writer.ADD.Dest.has_value();
  if (Index == 0 && Writes > MaxFinalWrites)
    return {Rule::OneFinalWrite, &Writer.ADD};
  if (Reader.Ports[2] && getMaxPortReads(Writes) < 3)
    return {Rule::TwoReadsAfterTwoWrites, &Reader.FMA};
  if (Reader.Ports[1] &&
      !(Reader.Ports[0] && Reader.Ports[0] < Reader.Ports[1]))
    return {Rule::PortOrder, &Reader.FMA};
  if (Writes == 2)
    return {Rule::DistinctWrites, &Writer.ADD};
  return {Rule::DelayedWrite, &Reader.FMA};
}

static Violation explainWord(const TupleInst &I) {
  for (auto [Fld, Sel] : zip_first(I.encoding().Selectors, I.Selectors))
    if (!Fld.allows(Sel))
      return {Rule::SelectorAllowed, &I};
  return {Rule::ModifiersEncodable, &I};
}

Result Bifrost::layOutClause(Clause &C, LayoutHints Hints) {
  assert(!C.Tuples.empty() && C.Tuples.size() <= MaxTuples && "bad length");
  for (auto [I, Tup] : enumerate(C.Tuples))
    if (Result Broken = assignPorts(Tup, Hints.Ports >> I & 1))
      return Broken;
  if (Result Broken = assignFAU(C, Hints))
    return Broken;
  for (auto [Index, Tup] : enumerate(C.Tuples)) {
    if (!encodeRegisterBlock(C, Index))
      return explainRegisterBlock(C, Index);
    for (const TupleInst *I : Tup.instructions())
      if (!encodeWord(I->Inst, I->Selectors))
        return explainWord(*I);
  }
  return std::nullopt;
}
