//===-- MaliStepAddresses.cpp - Step addresses in loops -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An address that grows by the same amount in each trip of a loop becomes a
// variable of its own, so that one addition replaces the multiplications and
// shifts, which run on the slowest unit. A whole pointer can step if its index
// is known not to wrap. Otherwise the 32-bit index steps, and wraps as before.
// A counter that is then only tested runs up to zero, which needs no
// comparison.
//
// LLVM's strength reduction asks ScalarEvolution, which loses `nsw` under a
// condition and takes cubic time on some shaders.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "Transforms/Optimize/MaliProgression.h"
#include "Transforms/Utils/MaliAddress.h"
#include "Transforms/Utils/MaliComponents.h"
#include "Transforms/Utils/MaliUniformCode.h"
#include "Utils/MaliDeadCode.h"
#include "Utils/MaliIntrinsics.h"
#include "Utils/MaliMemory.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::PatternMatch;

/// The words that are alive throughout \p L: its variables, those of the loops
/// around it, and the floats that it takes from outside.
static int countHeldWords(const Loop &L) {
  int Words = 0;
  for (const Loop *Around = &L; Around; Around = Around->getParentLoop())
    for (const PHINode &Phi : Around->getHeader()->phis())
      Words += countWords(Phi);
  SmallPtrSet<const Value *, 16> Seen;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I :
         make_range(Block->getFirstNonPHIIt(), Block->end()))
      for (const Value *V : I.operand_values())
        if (const auto *Def = dyn_cast<Instruction>(V);
            Def && Def->getType()->isFPOrFPVectorTy() && !L.contains(Def) &&
            !readsUniform(*Def) && Seen.insert(Def).second)
          Words += countWords(*Def);
  return Words;
}

/// A guess at the registers that \p L can give to streams before that costs
/// half the threads or, if those are lost anyway, a spill.
static int countSpareWords(const Loop &L) {
  constexpr int HalfFile = 31, WholeFile = 58, OverlappingLoads = 6;
  int Loaded = 0, WidestLoad = 0, WidestOperation = 0;
  for (const BasicBlock *Block : L.blocks()) {
    for (const Instruction &I : *Block) {
      if (isa<BinaryOperator>(I))
        WidestOperation = std::max<int>(WidestOperation, countWords(I));
      if (!isa<LoadInst>(I))
        continue;
      Loaded += countWords(I);
      WidestLoad = std::max(WidestLoad, std::min<int>(countWords(I), 4));
    }
  }
  // A long vector is alive together with its two operands.
  int Needed = countHeldWords(L) +
               std::min(Loaded, OverlappingLoads * WidestLoad) +
               (WidestOperation > 4 ? 4 * WidestOperation : 0);
  if (Needed > HalfFile)
    return WholeFile - Needed;
  // What lives through the loop unseen grows with the function.
  return std::min(HalfFile - Needed, 9);
}

namespace {

class Stepper {
public:
  Stepper(Loop &L, const DominatorTree &Dominators)
      : L(L), Dominators(Dominators), DL(L.getHeader()->getDataLayout()),
        B(L.getHeader()->getContext()), SpareWords(countSpareWords(L)) {}

  /// \p Address is a pointer, or an offset into the uniforms.
  void step(Use &Address);

private:
  bool isWorthStepping(const LinearAddress &Address) const;
  PHINode *createStream(Value *V, Type *Ty);
  Value *findStream(Use &U, Type *Ty, const BasicBlock *AccessBlock);

  Loop &L;
  const DominatorTree &Dominators;
  const DataLayout &DL;
  IRBuilder<> B;
  struct Stream {
    /// Null if it cannot be had.
    PHINode *Phi = nullptr;
    uint64_t Constant = 0;
    /// A pointer is right only in the trips that have come through here.
    const BasicBlock *Block = nullptr;
  };
  std::map<std::pair<Type *, LinearAddress::VariablePart>, Stream> Streams;
  int SpareWords;
};

} // namespace

/// Whether a trip spends more than one addition on \p Address.
bool Stepper::isWorthStepping(const LinearAddress &Address) const {
  const auto &[Root, Scales] = Address.Variable;
  if (Root && !L.isLoopInvariant(Root))
    return false;
  return any_of(Scales, [&](const auto &Term) {
    const Value *V = Term.first.first;
    return !L.isLoopInvariant(V) && (Term.second != 1 || !isa<PHINode>(V));
  });
}

PHINode *Stepper::createStream(Value *V, Type *Ty) {
  int Words = Ty->isPointerTy() ? 2 : 1;
  std::optional<Progression> P =
      Words <= SpareWords ? buildProgression(V, Ty, L) : std::nullopt;
  if (!P)
    return nullptr;
  SpareWords -= Words + !isa<Constant>(P->Step);
  PHINode *Phi = PHINode::Create(Ty, 2, "stream", L.getHeader()->begin());
  B.SetInsertPoint(L.getLoopLatch()->getTerminator());
  // The addition extends a word by itself, if selection sees both together.
  Value *Step = isa<SExtInst>(P->Step)
                    ? B.Insert(cast<Instruction>(P->Step)->clone())
                    : P->Step;
  Value *Next =
      Ty->isPointerTy() ? B.CreatePtrAdd(Phi, Step) : B.CreateAdd(Phi, Step);
  for (BasicBlock *From : predecessors(L.getHeader()))
    Phi->addIncoming(L.contains(From) ? Next : P->Start, From);
  return Phi;
}

/// Builds what \p U reads from a variable of type \p Ty, if that gains.
Value *Stepper::findStream(Use &U, Type *Ty, const BasicBlock *AccessBlock) {
  LinearAddress Address =
      LinearAddress::get(U, Ty->isPointerTy() ? 64 : 32, DL);
  if (!isWorthStepping(Address))
    return nullptr;
  // An access under a condition may be too rare to pay for its steps.
  auto &[Phi, Included, Home] = Streams[{Ty, Address.Variable}];
  if (!Home && Dominators.dominates(AccessBlock, L.getLoopLatch()))
    std::tie(Phi, Included, Home) =
        std::tuple(createStream(U, Ty), Address.Constant, AccessBlock);
  if (!Phi || (Ty->isPointerTy() && !Dominators.dominates(Home, AccessBlock)))
    return nullptr;
  B.SetInsertPoint(cast<Instruction>(U.getUser()));
  if (Address.Constant == Included)
    return Phi;
  Value *Rest = B.getInt64(Address.Constant - Included);
  return Ty->isPointerTy() ? B.CreatePtrAdd(Phi, Rest)
                           : B.CreateAdd(Phi, B.CreateTrunc(Rest, Ty));
}

void Stepper::step(Use &Address) {
  const BasicBlock *Block = cast<Instruction>(Address.getUser())->getParent();
  auto TryStream = [&](Use &U) {
    Value *Stream = findStream(U, U->getType(), Block);
    if (Stream)
      U = Stream;
    return Stream;
  };
  Type *Ty = Address->getType();
  // Only the low word of a local or private pointer counts.
  if (Ty->isPointerTy() && isOffsetSpace(Ty->getPointerAddressSpace())) {
    if (Value *Offset = findStream(Address, B.getInt32Ty(), Block))
      Address = B.CreateIntToPtr(Offset, Ty);
    return;
  }
  if (TryStream(Address))
    return;
  for (auto *GEP = dyn_cast<GetElementPtrInst>(Address); GEP && L.contains(GEP);
       GEP = dyn_cast<GetElementPtrInst>(GEP->getPointerOperand())) {
    for (Use &Index : GEP->indices()) {
      Use &Word = isa<ZExtInst, SExtInst>(Index)
                      ? cast<CastInst>(Index)->getOperandUse(0)
                      : Index;
      if (!L.isLoopInvariant(Index) && Word->getType()->isIntegerTy(32))
        TryStream(Word);
    }
  }
}

/// Those with the least constant come first, as a load of uniforms has no
/// offset of its own.
static SmallVector<Use *> findAddresses(const Loop &L) {
  SmallVector<std::tuple<int32_t, size_t, Use *>> Found;
  for (BasicBlock *Block : L.blocks()) {
    for (Instruction &I : *Block) {
      if (!isa<LoadInst, StoreInst>(I) &&
          getCalledIntrinsic(&I) != Intr::UboLoad)
        continue;
      Use &Address = I.getOperandUse(!isa<LoadInst>(I));
      Found.emplace_back(
          LinearAddress::get(Address, 32, I.getDataLayout()).Constant,
          Found.size(), &Address);
    }
  }
  sort(Found);
  return map_to_vector(Found,
                       [](auto &Entry) { return std::get<Use *>(Entry); });
}

/// Subtracts its bound from a counter that does nothing but end \p L.
static void countToZero(Loop &L) {
  ICmpInst *Test = L.getLatchCmpInst();
  Value *Counter, *Step;
  if (!Test || !Test->isEquality() || !L.isLoopInvariant(Test->getOperand(1)) ||
      match(Test->getOperand(1), m_Zero()) ||
      !match(Test->getOperand(0), m_Add(m_Value(Counter), m_Value(Step))))
    return;
  auto *Next = dyn_cast<Instruction>(Test->getOperand(0));
  auto *Phi = dyn_cast<PHINode>(Counter);
  if (!Phi || Phi->getParent() != L.getHeader() || !Phi->hasOneUse() ||
      !Next->hasNUses(2) ||
      Phi->getIncomingValueForBlock(L.getLoopLatch()) != Next)
    return;
  BasicBlock *Before = L.getLoopPredecessor();
  IRBuilder<> B(Before->getTerminator());
  Value *Start = Phi->getIncomingValueForBlock(Before);
  Value *Bound = Test->getOperand(1);
  // Counting down from the bound needs no subtraction to start with.
  if (match(Start, m_Zero()) && isa<Constant>(Step)) {
    Phi->setIncomingValueForBlock(Before, Bound);
    Next->setOperand(1, B.CreateNeg(Step));
  } else {
    Phi->setIncomingValueForBlock(Before, B.CreateSub(Start, Bound));
  }
  Next->dropPoisonGeneratingFlags();
  Test->dropPoisonGeneratingFlags();
  Test->setOperand(1, Constant::getNullValue(Phi->getType()));
}

PreservedAnalyses MaliStepAddressesPass::run(Function &F,
                                             FunctionAnalysisManager &FAM) {
  if (F.size() == 1)
    return PreservedAnalyses::all();
  LoopInfo &Loops = FAM.getResult<LoopAnalysis>(F);
  auto Simple = filter_to_vector(Loops.getLoopsInPreorder(), [](Loop *L) {
    return L->getLoopPredecessor() && L->getLoopLatch();
  });
  if (Simple.empty())
    return PreservedAnalyses::all();
  for (Loop *L : Simple) {
    // An outer loop would save little, and hold registers through the inner.
    if (!L->isInnermost())
      continue;
    Stepper Steps(*L, FAM.getResult<DominatorTreeAnalysis>(F));
    for (Use *Address : findAddresses(*L))
      Steps.step(*Address);
  }
  removeUnusedCode(F);
  if (branchesOnlyOnZero(ST))
    for (Loop *L : Simple)
      countToZero(*L);
  return preserveCFG();
}
