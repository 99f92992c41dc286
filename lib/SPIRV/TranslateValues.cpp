//===-- TranslateValues.cpp - Types, constants and composites -------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Specialisation.h"
#include "Translator.h"

using namespace llvm;
using namespace mali::spirv;

static Type *getPointerType(LLVMContext &Context, uint32_t Storage) {
  return PointerType::get(Context, Storage == spv::StorageClassWorkgroup
                                       ? Mali::AS::Local
                                       : Mali::AS::Global);
}

bool Translator::translateType(Inst I) {
  if (I.opcode() < spv::OpTypeVoid || I.opcode() > spv::OpTypeForwardPointer)
    return false;

  // A forward pointer is completed in place, since members already refer to it.
  const ShaderType *Earlier = Shared.Values[I[0]].Type;
  ShaderType &Type =
      Earlier ? const_cast<ShaderType &>(*Earlier) : Types.emplace_back();
  Type.Definition = Source.definition(I[0]);
  Type.ArrayStride =
      Source.decorations(I[0]).get(spv::DecorationArrayStride).value_or(0);

  switch (I.opcode()) {
  case spv::OpTypeVoid:
  case spv::OpTypeFunction:
    break;
  case spv::OpTypeBool:
    Type.makeScalar(B.getInt1Ty());
    break;
  case spv::OpTypeInt:
    Type.makeScalar(B.getIntNTy(I[1]));
    break;
  case spv::OpTypeFloat:
    Type.makeScalar(I[1] == 16   ? B.getHalfTy()
                    : I[1] == 32 ? B.getFloatTy()
                                 : B.getDoubleTy());
    break;
  case spv::OpTypeVector:
  case spv::OpTypeMatrix:
    Type.makeSequence(type(I[1]), I[2]);
    break;
  case spv::OpTypeArray: {
    uint32_t Length = constant(I[2]);
    if (Length == 0 || Length > INT32_MAX)
      fail("array type " + describe(I[0]) + " has the length " +
           Twine(int32_t(Length)));
    Type.makeSequence(type(I[1]), Length);
    break;
  }
  case spv::OpTypeRuntimeArray:
    Type.makeSequence(type(I[1]), 0);
    break;
  case spv::OpTypeStruct:
    for (auto [Index, Member] : enumerate(I.from(1)))
      Type.addMember(type(Member), Source.decorations(I[0], Index));
    break;
  case spv::OpTypeImage:
  case spv::OpTypeSampledImage:
    Type.Element = &type(I[1]);
    [[fallthrough]];
  case spv::OpTypeSampler:
    Type.makeScalar(B.getInt32Ty());
    break;
  case spv::OpTypePointer:
    Type.Element = &type(I[2]);
    [[fallthrough]];
  case spv::OpTypeForwardPointer:
    Type.makeScalar(getPointerType(B.getContext(), I[1]));
    KillPathsMatter |= I[1] == spv::StorageClassPhysicalStorageBuffer;
    break;
  default:
    return false;
  }
  Shared.Values[I[0]].Type = &Type;
  return true;
}

Constant *Translator::specialise(Inst I, Constant *Default) {
  std::optional<uint32_t> SpecId =
      Source.decorations(I[1]).get(spv::DecorationSpecId);
  if (!SpecId)
    return Default;
  auto Given = Options.SpecConstants.find(*SpecId);
  if (Given == Options.SpecConstants.end())
    return Default;
  Expected<Constant *> Value =
      parseSpecConstant(*SpecId, Given->second, Default->getType());
  if (Value)
    return *Value;
  fail(toString(Value.takeError()));
  return Default;
}

bool Translator::translateConstant(Inst I) {
  switch (I.opcode()) {
  case spv::OpConstantTrue:
  case spv::OpSpecConstantTrue:
    define(I, specialise(I, B.getTrue()));
    return true;
  case spv::OpConstantFalse:
  case spv::OpSpecConstantFalse:
    define(I, specialise(I, B.getFalse()));
    return true;
  case spv::OpConstant:
  case spv::OpSpecConstant: {
    Type *Ty = type(I[0]).Scalar;
    APInt Bits =
        APInt(64, I[2] | uint64_t(I[3]) << 32).trunc(Ty->getScalarSizeInBits());
    define(I, specialise(I, ConstantExpr::getBitCast(B.getInt(Bits), Ty)));
    return true;
  }
  case spv::OpConstantNull:
  // Any fixed value will do, and LLVM's undef is not one.
  case spv::OpUndef:
    define(I, zero(type(I[0])));
    return true;
  case spv::OpSpecConstantOp: {
    SmallVector<uint32_t> Words = {I.size() << spv::WordCountShift | I[2], I[0],
                                   I[1]};
    append_range(Words, I.from(3));
    translate(Inst(Words.data()));
    return true;
  }
  default:
    return false;
  }
}

unsigned Translator::locate(const ShaderType &Type,
                            ArrayRef<uint32_t> Indices) {
  Placement Place(Type, Layout::Scalars);
  unsigned Position = 0;
  for (uint32_t Index : Indices) {
    if (Index >= Place.type().Count) {
      fail("index " + Twine(Index) + " is outside a composite of " +
           Twine(Place.type().Count));
      break;
    }
    Position += Place.offsetOf(Index);
    Place = Place.part(Index);
  }
  return Position;
}

bool Translator::translateComposite(Inst I) {
  Scalars Result;
  switch (I.opcode()) {
  case spv::OpConstantComposite:
  case spv::OpSpecConstantComposite:
  case spv::OpCompositeConstruct:
    for (Id Part : I.from(2))
      if (Result.size() <= Options.Limit.ValueScalars)
        append_range(Result, operand(Part));
    if (Source.decorations(I[1]).get(spv::DecorationBuiltIn) ==
        spv::BuiltInWorkgroupSize)
      setWorkgroupSize(Result);
    break;
  case spv::OpCompositeExtract: {
    ScalarRef Whole = operand(I[2]);
    unsigned First = locate(typeOf(I[2]), I.from(3));
    if (!failed())
      append_range(Result,
                   Whole.drop_front(First).take_front(type(I[0]).Scalars));
    break;
  }
  case spv::OpCompositeInsert: {
    append_range(Result, operand(I[3]));
    ScalarRef Part = operand(I[2]);
    unsigned First = locate(typeOf(I[3]), I.from(4));
    if (!failed())
      copy(Part.take_front(Result.size() - First), Result.begin() + First);
    break;
  }
  case spv::OpVectorShuffle: {
    Scalars Both(operand(I[2]));
    append_range(Both, operand(I[3]));
    // An undefined component repeats a value that exists anyway.
    for (uint32_t Index : I.from(4))
      Result.push_back(Both[Index < Both.size() ? Index : 0]);
    break;
  }
  case spv::OpVectorExtractDynamic: {
    Value *Index = scalar(I[3]);
    Result.push_back(scalar(I[2]));
    for (auto [Position, Part] : drop_begin(enumerate(operand(I[2]))))
      Result[0] = B.CreateSelect(
          B.CreateICmpEQ(Index, B.integer(Index, Position)), Part, Result[0]);
    break;
  }
  case spv::OpVectorInsertDynamic: {
    Value *Index = scalar(I[4]);
    for (auto [Position, Part] : enumerate(operand(I[2])))
      Result.push_back(
          B.CreateSelect(B.CreateICmpEQ(Index, B.integer(Index, Position)),
                         scalar(I[3]), Part));
    break;
  }
  case spv::OpCopyObject:
    if (typeOf(I[2]).is(spv::OpTypePointer)) {
      Shared.Values[I[1]] = Shared.Values[I[2]];
      return true;
    }
    [[fallthrough]];
  case spv::OpCopyLogical:
    append_range(Result, operand(I[2]));
    break;
  case spv::OpSelect:
    defineEach(I, I.from(2), [&](ScalarRef X) {
      if (auto *Known = dyn_cast<ConstantInt>(X[0]))
        return X[Known->isOne() ? 1 : 2];
      return B.CreateSelect(X[0], X[1], X[2]);
    });
    return true;
  default:
    return false;
  }
  define(I, Result);
  return true;
}
