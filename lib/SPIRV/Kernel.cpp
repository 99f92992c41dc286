//===-- Kernel.cpp - SPIR-V for OpenCL ------------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mali/SPIRV/Kernel.h"
#include "Specialisation.h"
#include "mali/SPIRV/Binary.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/LLVMContext.h"

using namespace llvm;
using namespace mali::spirv;

bool mali::spirv::isKernel(StringRef Bytes) {
  return declaresCapability(Bytes, spv::CapabilityKernel);
}

/// The scalar type that \p I declares, if it declares one.
static Type *getScalarType(Inst I, LLVMContext &Context) {
  if (I.opcode() == spv::OpTypeBool)
    return Type::getInt1Ty(Context);
  if (I.opcode() == spv::OpTypeInt && I[1] > 1 && I[1] <= 64)
    return Type::getIntNTy(Context, I[1]);
  if (I.opcode() == spv::OpTypeFloat)
    return I[1] == 16   ? Type::getHalfTy(Context)
           : I[1] == 64 ? Type::getDoubleTy(Context)
                        : Type::getFloatTy(Context);
  return nullptr;
}

/// Writes \p Value in the place of the constant \p I.
static void addConstant(Writer &Out, Inst I, const Constant &Value) {
  const auto *Float = dyn_cast<ConstantFP>(&Value);
  APInt Bits = Float ? Float->getValue().bitcastToAPInt()
                     : cast<ConstantInt>(Value).getValue();
  if (Bits.getBitWidth() == 1)
    return Out.add(Bits.isOne() ? spv::OpConstantTrue : spv::OpConstantFalse,
                   {I[0], I[1]});
  uint64_t Number = Bits.getZExtValue();
  uint32_t Operands[] = {I[0], I[1], Lo_32(Number), Hi_32(Number)};
  Out.add(spv::OpConstant,
          ArrayRef(Operands).drop_back(Bits.getBitWidth() <= 32));
}

Expected<std::string> mali::spirv::prepareKernel(StringRef Bytes,
                                                 const ReaderOptions &Options) {
  Expected<Binary> Source = Binary::decode(Bytes, Options.Limit);
  if (!Source)
    return Source.takeError();
  if (Options.Validate)
    if (Error E = Source->validate())
      return std::move(E);

  LLVMContext Context;
  // The keys are wider than ids, so that none is one of the map's own.
  DenseMap<uint64_t, Type *> Scalars;
  DenseMap<uint64_t, uint32_t> Specialised;
  Writer Out(*Source);
  for (Inst I : Source->instructions()) {
    if (I.opcode() == spv::OpDecorate && I[1] == spv::DecorationSpecId &&
        Options.SpecConstants.count(I[2])) {
      Specialised[I[0]] = I[2];
      continue;
    }
    if (Type *Declared = getScalarType(I, Context))
      Scalars[I[0]] = Declared;
    Type *Ty = Scalars.lookup(I.resultType());
    if (auto SpecId = Specialised.find(I.result());
        Ty && SpecId != Specialised.end()) {
      Expected<Constant *> Value = parseSpecConstant(
          SpecId->second, Options.SpecConstants.at(SpecId->second), Ty);
      if (!Value)
        return Value.takeError();
      addConstant(Out, I, **Value);
    } else if (Ty && I.opcode() == spv::OpConstantNull) {
      // Clang writes null numbers, which stop version 15 of the translator.
      addConstant(Out, I, *Constant::getNullValue(Ty));
    } else {
      Out.add(I.opcode(), I.from(0));
    }
  }
  return Out.bytes();
}
