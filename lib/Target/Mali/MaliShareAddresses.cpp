//===-- MaliShareAddresses.cpp - Reuse nearby addresses -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Shaders compute offsets in 32 bits, so LLVM cannot tell that a[i] and a[i +
// 1] are neighbours: the sum might wrap. Here it cannot matter. Only the low
// word of a local or private pointer counts, and a storage buffer is too small
// for two offsets within it to be near each other only modulo 2^32.
//
// This pass rewrites each such address as an earlier one of its block plus a
// constant. The load and store vectoriser can then merge the accesses, and on
// Valhall the constant is free.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "Utils/MaliIntrinsics.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include <map>

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "mali-share-addresses"
#define PASS_NAME "Mali address sharing"

namespace {

/// A pointer as a root, multiples of values and a constant, modulo 2^32.
struct Address {
  using Variables = std::pair<const Value *, std::map<const Value *, uint32_t>>;
  Variables Variable = {nullptr, {}};
  uint32_t Constant = 0;

  void add(const Value *V, uint32_t Scale, unsigned Depth = 0);
};

class MaliShareAddresses : public FunctionPass {
public:
  static char ID;
  MaliShareAddresses() : FunctionPass(ID) {}

  StringRef getPassName() const override { return PASS_NAME; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};

} // namespace

char MaliShareAddresses::ID = 0;
INITIALIZE_PASS(MaliShareAddresses, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createMaliShareAddressesPass() {
  return new MaliShareAddresses();
}

void Address::add(const Value *V, uint32_t Scale, unsigned Depth) {
  constexpr unsigned MaxDepth = 6;
  Value *A, *B;
  const APInt *C;
  unsigned Bits = V->getType()->getScalarSizeInBits();
  if (match(V, m_APInt(C))) {
    Constant += Scale * uint32_t(C->sextOrTrunc(32).getZExtValue());
  } else if (Depth++ == MaxDepth || Bits < 32) {
    Variable.second[V] += Scale;
  } else if (match(V, m_AddLike(m_Value(A), m_Value(B)))) {
    add(A, Scale, Depth);
    add(B, Scale, Depth);
  } else if (match(V, m_Mul(m_Value(A), m_APInt(C)))) {
    add(A, Scale * uint32_t(C->zextOrTrunc(32).getZExtValue()), Depth);
  } else if (match(V, m_Shl(m_Value(A), m_APInt(C))) && C->ult(32)) {
    add(A, Scale << C->getZExtValue(), Depth);
  } else if (match(V, m_ZExtOrSExt(m_Value(A))) &&
             A->getType()->getScalarSizeInBits() >= 32) {
    add(A, Scale, Depth);
  } else {
    Variable.second[V] += Scale;
  }
}

static std::optional<Address> decompose(const Value *Pointer,
                                        const DataLayout &DL, bool IsShader) {
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  bool IsOffset = Space == AS::Local || Space == AS::Private;
  if (!IsOffset && !IsShader)
    return std::nullopt;

  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Constant(64, 0);
  while (const auto *GEP = dyn_cast<GEPOperator>(Pointer)) {
    if (!GEP->collectOffset(DL, 64, Indices, Constant))
      return std::nullopt;
    Pointer = GEP->getPointerOperand();
  }

  Address Result;
  Result.Constant = Constant.getZExtValue();
  for (const auto &[Index, Scale] : Indices)
    Result.add(Index, Scale.getZExtValue());
  Value *Integer;
  if (IsOffset && match(Pointer, m_IntToPtr(m_Value(Integer))))
    Result.add(Integer, 1);
  else
    Result.Variable.first = Pointer;

  // A storage buffer's address is a system value.
  if (!IsOffset &&
      (getCalledIntrinsic(Pointer) != Intr::UboLoad || Indices.size() != 1 ||
       !Indices.front().second.isOne() || !Constant.isIntN(15) ||
       !match(Indices.front().first, m_ZExt(m_Value(Integer))) ||
       !Integer->getType()->isIntegerTy(32)))
    return std::nullopt;
  return Result;
}

bool MaliShareAddresses::runOnFunction(Function &F) {
  if (skipFunction(F))
    return false;
  bool IsShader = F.hasFnAttribute(Attr::Stage), Changed = false;
  for (BasicBlock &BB : F) {
    // The first pointer of each kind, with its constant.
    std::map<std::pair<Type *, Address::Variables>,
             std::pair<Value *, uint32_t>>
        Firsts;
    for (Instruction &I : BB) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      std::optional<Address> Parts =
          Pointer ? decompose(Pointer, F.getDataLayout(), IsShader)
                  : std::nullopt;
      if (!Parts)
        continue;
      auto &[First, Constant] =
          Firsts[{Pointer->getType(), std::move(Parts->Variable)}];
      int32_t Distance = Parts->Constant - Constant;
      if (!First || !isInt<16>(Distance)) {
        std::tie(First, Constant) = std::tuple(Pointer, Parts->Constant);
        continue;
      }
      IRBuilder<> B(&I);
      I.setOperand(isa<StoreInst>(I),
                   Distance ? B.CreatePtrAdd(First, B.getInt64(Distance))
                            : First);
      Changed = true;
    }
  }
  return Changed;
}
