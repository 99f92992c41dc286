//===-- MaliPairHalves.cpp - Pair 16-bit operations -----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One instruction does two operations on halves or shorts, but bringing two
// values into one register takes an instruction too, which all their users
// share. So of the pairs that could be made, a minimum cut takes those that
// pay.
//
// LLVM's SLP vectoriser prices each tree alone, and gives up on a matrix tile,
// whose trees share their packs.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "Transforms/Optimize/MaliHalfPairs.h"
#include "Transforms/Utils/MaliByteTrace.h"
#include "Transforms/Utils/MaliMinimumCut.h"
#include "Transforms/Utils/MaliRewrite.h"
#include "Transforms/Utils/MaliUniformCode.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::Mali;

/// The cost of an instruction. A register that is saved breaks a tie.
static constexpr unsigned OneInstruction = 4;

namespace {

class CostModel {
public:
  CostModel(const HalfPairs &Candidates, const LoopInfo &Loops,
            const InstructionSet &Free);

  /// \returns which pairs to make.
  BitVector solve();

private:
  using Node = MinimumCut::Node;

  unsigned getCost(const BasicBlock *Block) const {
    return OneInstruction * estimateFrequency(Loops.getLoopDepth(Block));
  }
  bool isFree(const Value *V) const { return isPrecomputed(V, Free); }
  void addOperand(Node User, ValuePair Values, BasicBlock *Block);
  void addScalarUses(Node Producer, const Instruction &High);

  const HalfPairs &Candidates;
  const LoopInfo &Loops;
  const InstructionSet &Free;
  MinimumCut Cut;
  SmallVector<Node, 0> Nodes;
  /// Chosen if a block needs these two values in one register.
  DenseMap<std::tuple<Value *, Value *, BasicBlock *>, Node> Wanted;
};

/// Leaves an extraction for each member, which other pairs then look through.
class Pairer {
public:
  Pairer(const HalfPairs &Candidates, const BitVector &Chosen,
         LLVMContext &Context)
      : Candidates(Candidates), Chosen(Chosen), B(Context) {}

  void run(Function &F);

private:
  const HalfPair *findChosen(const Value *V) const;
  void reorder(BasicBlock &Block);
  Value *pack(ValuePair Values);
  Value *buildOperation(const HalfPair &Pair);
  void build(const HalfPair &Pair);

  const HalfPairs &Candidates;
  const BitVector &Chosen;
  IRBuilder<> B;
  MapVector<Value *, Value *> Replacements;
  SmallVector<std::pair<PHINode *, const HalfPair *>> Phis;
};

} // namespace

//===----------------------------------------------------------------------===//
// Costs
//===----------------------------------------------------------------------===//

void CostModel::addOperand(Node User, ValuePair Values, BasicBlock *Block) {
  // Two floats are narrowed by one instruction where each alone takes one.
  auto IsNarrowedHere = [](Value *V) {
    return isa<FPTruncInst>(V) && V->hasOneUse();
  };
  if (shareRegister(Values) || (isFree(Values[0]) && isFree(Values[1])) ||
      all_of(Values, IsNarrowedHere))
    return;
  auto [Found, IsNew] = Wanted.try_emplace({Values[0], Values[1], Block});
  if (IsNew) {
    std::optional<unsigned> Source = Candidates.find(Values[0]);
    Found->second = Cut.addNode();
    Cut.addPenalty(Found->second,
                   Source && Source == Candidates.find(Values[1])
                       ? Nodes[*Source]
                       : MinimumCut::Never,
                   getCost(Block));
  }
  Cut.addPenalty(User, Found->second, MinimumCut::Forbidden);
}

/// Arithmetic reads either half for nothing, but a phi or a message cannot.
void CostModel::addScalarUses(Node Producer, const Instruction &High) {
  for (const User *U : High.users()) {
    const auto &I = cast<Instruction>(*U);
    std::optional<unsigned> Consumer = Candidates.find(&I);
    if (isa<PHINode, SelectInst>(I) || I.mayWriteToMemory())
      Cut.addPenalty(Producer, Consumer ? Nodes[*Consumer] : MinimumCut::Never,
                     getCost(High.getParent()));
  }
}

CostModel::CostModel(const HalfPairs &Candidates, const LoopInfo &Loops,
                     const InstructionSet &Free)
    : Candidates(Candidates), Loops(Loops), Free(Free) {
  for (size_t Count = Candidates.pairs().size(); Count; --Count)
    Nodes.push_back(Cut.addNode());
  for (auto [Values, Block] : Candidates.packs())
    addOperand(MinimumCut::Always, Values, Block);
  for (auto [Pair, Self] : zip_equal(Candidates.pairs(), Nodes)) {
    Instruction &Low = *Pair.Members[0];
    auto *Phi = dyn_cast<PHINode>(&Low);
    if (isFree(&Low) != isFree(Pair.Members[1]))
      Cut.addPenalty(Self, MinimumCut::Never, MinimumCut::Forbidden);
    else if (Phi)
      Cut.addPenalty(MinimumCut::Always, Self, 1);
    else if (!isa<UnaryOperator>(Low) && getIntrinsicID(Low) != Intrinsic::fabs)
      Cut.addPenalty(MinimumCut::Always, Self, getCost(Low.getParent()));
    for (auto [Index, Values] : enumerate(Pair.Operands))
      addOperand(Self, Values,
                 Phi ? Phi->getIncomingBlock(Index) : Low.getParent());
    addScalarUses(Self, *Pair.Members[1]);
  }
}

BitVector CostModel::solve() {
  BitVector All = Cut.solve(), Chosen;
  for (Node N : Nodes)
    Chosen.push_back(All[N]);
  return Chosen;
}

//===----------------------------------------------------------------------===//
// Rewriting
//===----------------------------------------------------------------------===//

const HalfPair *Pairer::findChosen(const Value *V) const {
  std::optional<unsigned> Position = Candidates.find(V);
  return Position && Chosen[*Position] ? &Candidates.pairs()[*Position]
                                       : nullptr;
}

/// Moves the first member of each pair down to the operands of the second,
/// with all that depends on it.
void Pairer::reorder(BasicBlock &Block) {
  struct Place {
    /// The old position of the last instruction that this must follow.
    unsigned After;
    unsigned Level, Position;
    Instruction *I;
  };
  SmallVector<Place, 0> Order;
  DenseMap<const Value *, unsigned> After;
  for (Instruction &I : make_range(Block.getFirstNonPHIIt(),
                                   Block.getTerminator()->getIterator())) {
    After[&I] = Order.size();
    Order.push_back({0, Candidates.getLevel(&I), unsigned(Order.size()), &I});
  }
  auto Sort = [&] {
    sort(Order, [](const Place &X, const Place &Y) {
      return std::tie(X.After, X.Level, X.Position) <
             std::tie(Y.After, Y.Level, Y.Position);
    });
  };

  // By level, the operands of both members come before either.
  Sort();
  unsigned LastOrdered = 0;
  for (Place &P : Order) {
    const HalfPair *Pair = findChosen(P.I);
    for (Instruction *Member : Pair ? ArrayRef(Pair->Members) : ArrayRef(P.I)) {
      P.After = std::max(P.After, After.at(Member));
      for (Value *Operand : Member->operand_values())
        P.After = std::max(P.After, After.lookup(Operand));
    }
    if (HalfPairs::isOrdered(*P.I))
      LastOrdered = P.After = std::max(P.After, LastOrdered);
    After[P.I] = P.After;
  }
  Sort();
  for (const Place &P : Order)
    P.I->moveBefore(Block.getTerminator()->getIterator());
}

Value *Pairer::pack(ValuePair Values) {
  for (Value *&V : Values)
    if (Value *Extraction = Replacements.lookup(V))
      V = Extraction;
  Element Low = Element{Values[0]}.findSource();
  Element High = Element{Values[1]}.findSource();
  auto *PairTy = FixedVectorType::get(Values[0]->getType(), 2);
  if (Low.V == High.V && Low.V->getType() == PairTy && Low.Index == 0 &&
      High.Index == 1)
    return Low.V;
  return B.CreateInsertElement(
      B.CreateInsertElement(PairTy, Values[0], uint64_t(0)), Values[1], 1);
}

Value *Pairer::buildOperation(const HalfPair &Pair) {
  Instruction &Low = *Pair.Members[0];
  if (isa<PHINode>(Low)) {
    PHINode *Phi = B.CreatePHI(FixedVectorType::get(Low.getType(), 2),
                               Pair.Operands.size());
    return Phis.emplace_back(Phi, &Pair).first;
  }
  SmallVector<Value *, 4> X;
  for (ValuePair Values : Pair.Operands)
    X.push_back(pack(Values));
  if (isa<SelectInst>(Low)) {
    Value *Condition = Low.getOperand(0);
    if (X.size() == 4)
      Condition =
          B.CreateCmp(cast<CmpInst>(Condition)->getPredicate(), X[0], X[1]);
    return B.CreateSelect(Condition, X[X.size() - 2], X.back());
  }
  if (Intrinsic::ID ID = getIntrinsicID(Low))
    return B.CreateIntrinsic(ID, X[0]->getType(), X);
  return B.CreateNAryOp(Low.getOpcode(), X);
}

void Pairer::build(const HalfPair &Pair) {
  auto [Low, High] = Pair.Members;
  Value *Both = buildOperation(Pair);
  if (auto *I = dyn_cast<Instruction>(Both)) {
    I->copyIRFlags(Low);
    I->andIRFlags(High);
  }
  if (isa<PHINode>(Low))
    B.SetInsertPoint(Low->getParent()->getFirstInsertionPt());
  for (auto [Index, Member] : enumerate(Pair.Members))
    Replacements[Member] = B.CreateExtractElement(Both, Index);
}

void Pairer::run(Function &F) {
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    if (none_of(*Block, [&](Instruction &I) { return findChosen(&I); }))
      continue;
    reorder(*Block);
    for (Instruction &I : *Block) {
      if (findChosen(&I) && !Replacements.contains(&I)) {
        B.SetInsertPoint(&I);
        build(*findChosen(&I));
      }
    }
  }
  for (auto [Phi, Pair] : Phis) {
    for (auto [Block, Values] :
         zip_equal(cast<PHINode>(Pair->Members[0])->blocks(), Pair->Operands)) {
      // The edges from one block must agree.
      int Earlier = Phi->getBasicBlockIndex(Block);
      B.SetInsertPoint(Block->getTerminator());
      Phi->addIncoming(
          Earlier < 0 ? pack(Values) : Phi->getIncomingValue(Earlier), Block);
    }
  }
  for (auto [Member, Extraction] : Replacements)
    Member->replaceAllUsesWith(Extraction);
}

PreservedAnalyses MaliPairHalvesPass::run(Function &F,
                                          FunctionAnalysisManager &FAM) {
  HalfOperations Native = getHalfOperations(ST);
  if (count_if(instructions(F), [&](const Instruction &I) {
        return HalfPairs::isCandidate(I, Native);
      }) < 2)
    return PreservedAnalyses::all();
  HalfPairs Candidates(F, Native);
  BitVector Chosen =
      CostModel(Candidates, FAM.getResult<LoopAnalysis>(F), findPreambleCode(F))
          .solve();
  if (Chosen.none())
    return PreservedAnalyses::all();
  Pairer(Candidates, Chosen, F.getContext()).run(F);
  removeUnusedCode(F);
  return preserveCFG();
}
