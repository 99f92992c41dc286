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

/// The keys are wider than ids, so that none is one of the map's own.
template <typename T> using IdMap = DenseMap<uint64_t, T>;

/// The constants that the translator gets in another form: those that
/// \p Options specialise, and null numbers, which stop its version 15.
static Expected<IdMap<Constant *>> findChanged(const Binary &Source,
                                               const ReaderOptions &Options,
                                               LLVMContext &Context) {
  IdMap<Type *> Scalars;
  IdMap<uint32_t> SpecIds;
  IdMap<Constant *> Changed;
  for (Inst I : Source.instructions()) {
    if (I.opcode() == spv::OpDecorate && I[1] == spv::DecorationSpecId &&
        Options.SpecConstants.count(I[2]))
      SpecIds[I[0]] = I[2];
    if (I.opcode() == spv::OpGroupDecorate && SpecIds.contains(I[0]))
      for (Id Target : I.from(1))
        SpecIds[Target] = SpecIds.lookup(I[0]);
    if (Type *Declared = getScalarType(I, Context))
      Scalars[I[0]] = Declared;
    Type *Ty = Scalars.lookup(I.resultType());
    if (!Ty)
      continue;
    if (I.opcode() == spv::OpConstantNull)
      Changed[I[1]] = Constant::getNullValue(Ty);
    else if (auto SpecId = SpecIds.find(I.result()); SpecId != SpecIds.end())
      if (Error E =
              parseSpecConstant(SpecId->second,
                                Options.SpecConstants.at(SpecId->second), Ty)
                  .moveInto(Changed[I[1]]))
        return std::move(E);
  }
  return Changed;
}

/// Writes the LocalSizeId \p Mode as a LocalSize, which every translator knows.
static Error addLocalSize(Writer &Out, Inst Mode, const Binary &Source,
                          const IdMap<Constant *> &Changed) {
  SmallVector<uint32_t> Operands = {Mode[0], spv::ExecutionModeLocalSize};
  for (Id Size : Mode.from(2)) {
    if (auto *Value = dyn_cast_or_null<ConstantInt>(Changed.lookup(Size))) {
      Operands.push_back(Value->getLimitedValue(UINT32_MAX));
      continue;
    }
    const Inst *Literal = find_if(Source.instructions(), [&](Inst I) {
      return is_contained({spv::OpConstant, spv::OpSpecConstant}, I.opcode()) &&
             I[1] == Size;
    });
    if (Literal == Source.instructions().end())
      return makeError("a kernel's LocalSizeId must name constants, and not "
                       "operations on them");
    Operands.push_back((*Literal)[3] ? UINT32_MAX : (*Literal)[2]);
  }
  Out.add(spv::OpExecutionMode, Operands);
  return Error::success();
}

Expected<std::string> mali::spirv::prepareKernel(StringRef Bytes,
                                                 const ReaderOptions &Options) {
  Expected<Binary> Source = Binary::decode(Bytes, Options.Limit);
  if (!Source)
    return Source.takeError();
  if (Options.Validate) {
    if (Error E = Source->checkCapabilitiesAreKnown())
      return std::move(E);
    if (Error E = Source->validate())
      return std::move(E);
  }

  LLVMContext Context;
  Expected<IdMap<Constant *>> Changed = findChanged(*Source, Options, Context);
  if (!Changed)
    return Changed.takeError();
  Writer Out(*Source);
  for (Inst I : Source->instructions()) {
    bool IsMode = I.opcode() == spv::OpExecutionModeId;
    if ((I.opcode() == spv::OpDecorate && I[1] == spv::DecorationSpecId) ||
        (IsMode && I[1] == spv::ExecutionModeLocalSizeHintId))
      continue;
    if (Constant *Value = Changed->lookup(I.result()))
      addConstant(Out, I, *Value);
    else if (!IsMode || I[1] != spv::ExecutionModeLocalSizeId)
      Out.add(I.opcode(), I.from(0));
    else if (Error E = addLocalSize(Out, I, *Source, *Changed))
      return std::move(E);
  }
  return Out.bytes();
}
