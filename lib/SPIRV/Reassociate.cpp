//===-- Reassociate.cpp - Rearranging sums and products -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Constants move outwards until they meet and merge, and two operands that
// several sums have in common are combined once. No rule may overflow or cancel
// on ordinary numbers where the order of the source does not.
//
//===----------------------------------------------------------------------===//

#include "FloatAlgebra.h"
#include "Passes.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace mali::spirv;

/// Matches the operand of \p I that has its opcode and no other use.
static std::optional<std::pair<Operation, Value *>> matchNested(Instruction &I,
                                                                unsigned Side) {
  Operation Inner = Operation::flexible(I.getOperand(Side), I.getOpcode());
  // From another block, it may have been kept out of a loop on purpose.
  if (!Inner.SingleUse || Inner.Node->getParent() != I.getParent() ||
      !hasRoom(I, *Inner.Node))
    return std::nullopt;
  return std::pair(Inner, I.getOperand(1 - Side));
}

static bool isFlexibleSumOrProduct(const Instruction &I) {
  return (I.getOpcode() == Instruction::FAdd ||
          I.getOpcode() == Instruction::FMul) &&
         isFlexible(&I);
}

/// An operation on a choice of constants is a choice of constants.
static Value *foldIntoSelect(Instruction &I, ShaderBuilder &B) {
  auto Opcode = Instruction::BinaryOps(I.getOpcode());
  for (unsigned Side : {0, 1}) {
    Signed Choice(I.getOperand(Side));
    Value *Other = I.getOperand(1 - Side), *Condition;
    Constant *IfTrue, *IfFalse;
    if (!I.getOperand(Side)->hasOneUse() ||
        !match(Choice.Magnitude,
               m_OneUse(m_Select(m_Value(Condition), m_Constant(IfTrue),
                                 m_Constant(IfFalse)))))
      continue;
    auto IsTrivial = [](Constant *Factor) {
      return match(Factor, m_AnyZeroFP()) || match(Factor, m_FPOne());
    };
    if (!isa<Constant>(Other) && !(Opcode == Instruction::FMul &&
                                   IsTrivial(IfTrue) && IsTrivial(IfFalse)))
      continue;
    Value *Then = B.CreateBinOp(Opcode, Other, Choice.apply(B, IfTrue));
    Value *Else = B.CreateBinOp(Opcode, Other, Choice.apply(B, IfFalse));
    return B.CreateSelect(Condition, Then, Else);
  }
  return nullptr;
}

/// (x + a) * b is the multiply-add x * b + a * b. That is the same number if b
/// is a power of two. With another b it would not be zero at x = -a.
static Value *distribute(Instruction &I, ShaderBuilder &B) {
  Operation Sum = Operation::flexible(I.getOperand(0), Instruction::FAdd);
  auto *Factor = dyn_cast<ConstantFP>(I.getOperand(1));
  if (I.getOpcode() != Instruction::FMul || !Factor || !Sum.constant() ||
      !Sum.SingleUse || !Factor->getValue().getExactInverse(nullptr))
    return nullptr;
  // A product of two variables is already fused with the sum.
  Operation Product = Operation::flexible(Sum.left(), Instruction::FMul);
  auto *Term = cast<ConstantFP>(B.CreateFMul(Sum.constant(), Factor));
  if ((Product.SingleUse && !Product.constant()) ||
      !Term->getValue().isNormal())
    return nullptr;
  B.absorb(*Sum.Node);
  return B.CreateFAdd(B.CreateFMul(Sum.left(), Factor), Term);
}

/// Whether a product that lacks \p Factor is still far from the ends of its
/// range.
static bool canComeLast(const APFloat &Factor) {
  constexpr int MaxExponent = 16;
  return Factor.isNormal() && std::abs(ilogb(Factor)) <= MaxExponent;
}

static Value *moveConstantOutwards(Instruction &I, ShaderBuilder &B) {
  auto Opcode = Instruction::BinaryOps(I.getOpcode());
  for (unsigned Side : {0, 1}) {
    auto Nested = matchNested(I, Side);
    if (!Nested || !Nested->first.constant() || isa<Constant>(Nested->second))
      continue;
    auto [Inner, Other] = *Nested;
    if (Opcode == Instruction::FMul &&
        !canComeLast(Inner.constant()->getValue()))
      continue;
    B.absorb(*Inner.Node);
    // A canonical product has no negated operand.
    Value *Rest = B.CreateBinOp(Opcode, Inner.apply(B, Inner.left()), Other);
    return B.CreateBinOp(Opcode, Rest, Inner.apply(B, Inner.constant()));
  }
  return nullptr;
}

/// Moves arithmetic from the left of a comparison into its constant.
static Value *rewriteComparison(FCmpInst &I, ShaderBuilder &B) {
  auto *Bound = dyn_cast<ConstantFP>(I.getOperand(1));
  if (!Bound || !isFlexible(&I) || !Bound->getValue().isFinite())
    return nullptr;
  Value *X = I.getOperand(0), *Source;
  if (match(X, m_FNeg(m_Value(Source))))
    return B.CreateFCmp(I.getSwappedPredicate(), Source, B.CreateFNeg(Bound));
  if (!X->hasOneUse() || !isFlexible(X))
    return nullptr;

  B.absorb(*cast<Instruction>(X));
  if (Operation Sum(X, Instruction::FAdd); Sum && Bound->isZero())
    return B.CreateFCmp(I.getPredicate(), Sum.left(),
                        B.CreateFNeg(Sum.right()));
  if (!I.isRelational())
    return nullptr;
  if (Operation Sum(X, Instruction::FAdd); Sum.constant())
    // A small bound often guards a division, and must not be rounded away.
    if (APFloat Moved = Bound->getValue();
        Moved.subtract(Sum.constant()->getValue(),
                       RoundingMode::NearestTiesToEven) == APFloat::opOK)
      return B.CreateFCmp(I.getPredicate(), Sum.left(),
                          ConstantFP::get(X->getType(), Moved));
  if (Operation Product(X, Instruction::FMul);
      Product.constant() && Product.constant()->getValue().isNormal() &&
      (Bound->isZero() ||
       Product.constant()->getValue().getExactInverse(nullptr)))
    return B.CreateFCmp(
        Product.constant()->isNegative() ? I.getSwappedPredicate()
                                         : I.getPredicate(),
        Product.left(), B.CreateFDiv(Bound, Product.constant()));
  if (match(X, m_Sqrt(m_Value(Source))) && !Bound->isNegative())
    if (auto *Square = cast<ConstantFP>(B.CreateFMul(Bound, Bound));
        Square->getValue().isNormal() || Bound->isZero())
      return B.CreateFCmp(I.getPredicate(), Source, Square);
  return nullptr;
}

namespace {

class ConstantRules final : public RuleSet {
  Value *rewrite(Instruction &I, ShaderBuilder &B) override {
    if (auto *Compare = dyn_cast<FCmpInst>(&I))
      if (Value *Better = rewriteComparison(*Compare, B))
        return Better;
    if (Value *Better = rewriteCanonical(I, B))
      return Better;
    if (!isFlexibleSumOrProduct(I))
      return nullptr;
    if (I.getOpcode() == Instruction::FAdd)
      if (Value *Better = mergeConstantTerms(I, B, /*Exactly=*/false))
        return Better;
    if (Value *Better = foldIntoSelect(I, B))
      return Better;
    if (Value *Better = distribute(I, B))
      return Better;
    return moveConstantOutwards(I, B);
  }
};

/// Turns (x + a) + b, (y + a) + b, ... into x + (a + b), y + (a + b), ... The
/// same for products could overflow, where x is small and comes first.
class SharingRules final : public RuleSet {
public:
  explicit SharingRules(Function &F);
  bool empty() const { return Chosen.empty(); }

private:
  /// Which operand is nested, and which of its operands joins the other one.
  struct Choice {
    BinaryOperator *Inner;
    unsigned Side;
    unsigned Joined;
  };
  using Key = std::pair<Value *, Value *>;

  static Key key(Value *A, Value *B) {
    return {std::min(A, B, std::less<>()), std::max(A, B, std::less<>())};
  }
  static void forEachChoice(Instruction &I,
                            function_ref<void(Choice, Key)> Visit);
  Value *rewrite(Instruction &I, ShaderBuilder &B) override;

  DenseMap<Instruction *, Choice> Chosen;
};

} // namespace

void SharingRules::forEachChoice(Instruction &I,
                                 function_ref<void(Choice, Key)> Visit) {
  for (unsigned Side : {0, 1})
    if (auto Nested = matchNested(I, Side); Nested && !Nested->first.Negative)
      for (unsigned Joined : {0, 1})
        if (!Joined || Nested->first.left() != Nested->first.right())
          Visit({Nested->first.Node, Side, Joined},
                key(Nested->first.Node->getOperand(Joined), Nested->second));
}

SharingRules::SharingRules(Function &F) {
  DenseMap<Key, unsigned> Count;
  SmallVector<Instruction *, 32> Candidates;
  for (Instruction &I : instructions(F)) {
    if (I.getOpcode() != Instruction::FAdd || !isFlexible(&I))
      continue;
    ++Count[key(I.getOperand(0), I.getOperand(1))];
    forEachChoice(I, [&](Choice, Key Pair) { ++Count[Pair]; });
    Candidates.push_back(&I);
  }
  for (Instruction *I : Candidates) {
    unsigned Best = 1;
    forEachChoice(*I, [&](Choice C, Key Pair) {
      if (unsigned Uses = Count.lookup(Pair); Uses > Best) {
        Best = Uses;
        Chosen[I] = C;
      }
    });
  }
}

Value *SharingRules::rewrite(Instruction &I, ShaderBuilder &B) {
  auto It = Chosen.find(&I);
  if (It == Chosen.end())
    return nullptr;
  auto [Inner, Side, Joined] = It->second;
  auto Nested = matchNested(I, Side);
  // The operand may have been rewritten since.
  if (!Nested || Nested->first.Node != Inner)
    return nullptr;
  B.absorb(*Inner);
  return B.CreateFAdd(Inner->getOperand(1 - Joined),
                      B.CreateFAdd(Inner->getOperand(Joined), Nested->second));
}

void mali::spirv::reassociate(Function &F) {
  // Each round shortens a chain of terms by one.
  constexpr unsigned MaxSharingRounds = 4;
  ConstantRules Constants;
  applyRules(F, Constants);
  for (unsigned Round = 0; Round != MaxSharingRounds; ++Round) {
    SharingRules Sharing(F);
    if (Sharing.empty())
      break;
    applyRules(F, Sharing);
  }
}
