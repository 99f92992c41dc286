//===-- Optimize.cpp - Passes for the reader's output ---------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mali/SPIRV/Optimize.h"
#include "Passes.h"
#include "Utils/MaliIntrinsics.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace mali::spirv;

namespace {

class Rewriter {
public:
  Rewriter(Function &F, RuleSet &Rules)
      : Rules(Rules), Dominators(F), B(F.getContext()) {}
  ~Rewriter() {
    for (Instruction *I : Removed)
      I->deleteValue();
  }

  void visit(BasicBlock &Block);

private:
  bool reaches(const Instruction &Earlier, const Instruction &Later);
  Instruction *findEqual(Instruction &I);
  void remove(Instruction &I);

  RuleSet &Rules;
  DominatorTree Dominators;
  std::optional<CycleInfo> Cycles;
  ShaderBuilder B;
  /// The instructions seen so far, by a hash that is never a reserved key.
  DenseMap<uint32_t, TinyPtrVector<Instruction *>> Seen;
  /// These live on without a parent, since Seen may still name them.
  SmallVector<Instruction *, 64> Removed;
  BasicBlock::iterator Next;
};

} // namespace

static bool isPure(const Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Load->isSimple() && I.hasMetadata(LLVMContext::MD_invariant_load);
  return !I.isTerminator() && !isa<AllocaInst>(I) && !I.mayReadFromMemory() &&
         !I.mayHaveSideEffects();
}

static bool isEqual(const Instruction &A, const Instruction &B) {
  if (A.isIdenticalToWhenDefined(&B))
    return true;
  return A.isCommutative() && A.isSameOperationAs(&B) &&
         A.getOperand(0) == B.getOperand(1) &&
         A.getOperand(1) == B.getOperand(0) &&
         equal(drop_begin(A.operand_values(), 2),
               drop_begin(B.operand_values(), 2));
}

/// Whether \p Later may take the value of its twin \p Earlier.
bool Rewriter::reaches(const Instruction &Earlier, const Instruction &Later) {
  const BasicBlock *From = Earlier.getParent(), *To = Later.getParent();
  if (From == To)
    return true;
  if (isa<PHINode>(Later) || Mali::isSubgroupOperation(Later) ||
      !Dominators.dominates(From, To))
    return false;
  if (!Mali::isQuadDifference(Later))
    return true;
  // A derivative is defined only where the whole quad arrives. Then it has also
  // run the earlier one together, unless its lanes left a loop one by one.
  if (!Cycles)
    Cycles.emplace().compute(*Dominators.getRoot()->getParent());
  const Cycle *Around = Cycles->getCycle(From);
  return !Around || Around->contains(To);
}

/// Finds an earlier instruction that can stand for \p I, or else records \p I.
Instruction *Rewriter::findEqual(Instruction &I) {
  // Older candidates rarely dominate, and trying them all would be quadratic.
  constexpr unsigned MaxCandidates = 8;

  uint64_t Hash = I.getOpcode();
  for (const Use &Operand : I.operands()) {
    uint64_t Part = DenseMapInfo<Value *>::getHashValue(Operand.get());
    // The first two operands may be swapped.
    Hash = Operand.getOperandNo() < 2 ? Hash + Part * Part : Hash * 31 + Part;
  }
  TinyPtrVector<Instruction *> &Candidates =
      Seen[uint32_t(Hash ^ Hash >> 32) >> 1];
  unsigned Tried = 0;
  for (Instruction *Other : reverse(Candidates)) {
    if (!Other->getParent() || !isEqual(*Other, I))
      continue;
    if (reaches(*Other, I))
      return Other;
    if (++Tried == MaxCandidates)
      break;
  }
  Candidates.push_back(&I);
  return nullptr;
}

/// Removes \p I and what only it used, so that counts of uses stay true.
void Rewriter::remove(Instruction &I) {
  SmallVector<Instruction *, 8> Work = {&I};
  while (!Work.empty()) {
    Instruction *Dead = Work.pop_back_val();
    for (Use &Operand : Dead->operands()) {
      auto *Source = dyn_cast<Instruction>(Operand);
      Operand.set(nullptr);
      if (Source && Source->use_empty() && !Source->mayHaveSideEffects())
        Work.push_back(Source);
    }
    if (Next == Dead->getIterator())
      ++Next;
    Dead->removeFromParent();
    Removed.push_back(Dead);
  }
}

void Rewriter::visit(BasicBlock &Block) {
  for (Next = Block.begin(); Next != Block.end();) {
    Instruction &I = *Next++;
    bool Pure = isPure(I);
    if (Pure && I.use_empty()) {
      remove(I);
      continue;
    }
    Instruction *Before = I.getPrevNode();
    B.imitate(I);
    Value *Better = Rules.rewrite(I, B);
    if (Better && Better != &I) {
      // What the rule built is visited next.
      Next = Before ? std::next(Before->getIterator()) : Block.begin();
    } else if (Instruction *Equal = Pure ? findEqual(I) : nullptr) {
      Equal->andIRFlags(&I);
      if (!isRelaxed(I))
        clearRelaxed(*Equal);
      if (auto *Load = dyn_cast<LoadInst>(Equal))
        Load->setAAMetadata(Load->getAAMetadata().merge(I.getAAMetadata()));
      Better = Equal;
    } else {
      continue;
    }
    I.replaceAllUsesWith(Better);
    remove(I);
  }
}

void mali::spirv::applyRules(Function &F, RuleSet &Rules) {
  Rewriter R(F, Rules);
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    R.visit(*Block);
}

void mali::spirv::simplifyShader(Function &F) {
  canonicalize(F);
  // Only a loop leaves dead cycles.
  if (F.size() > 1)
    removeDeadCode(F);
}

void mali::spirv::finishShader(Function &F) {
  simplifyShader(F);
  protectFragileSums(F);
  foldConstants(F);
  contract(F);
  narrowRelaxed(F);
}
