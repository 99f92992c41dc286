//===-- TranslateRegisters.cpp - Variables in SSA form --------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Translator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace mali::spirv;

/// A load from a table costs about as much as this many selects.
static constexpr unsigned TableCost = 6;
/// Beyond this, a variable that turns out not to be constant goes to memory.
static constexpr unsigned MaxSelects = 64;

static uint64_t countChoices(const Pointer &P) {
  uint64_t Choices = 1;
  for (const Pointer::DynamicIndex &Dynamic : P.Indices)
    Choices *= Dynamic.Count;
  return Choices;
}

Scalars Translator::select(const Pointer &P,
                           function_ref<Value *(unsigned)> Read) {
  auto Choose = [&](auto &Self, ArrayRef<Pointer::DynamicIndex> Indices,
                    unsigned Position) -> Value * {
    if (Indices.empty())
      return Read(Position);
    auto [Index, Stride, Count] = Indices.front();
    Value *Chosen = Self(Self, Indices.drop_front(), Position);
    for (unsigned Choice = 1; Choice != Count; ++Choice) {
      Value *Other =
          Self(Self, Indices.drop_front(), Position + Choice * Stride);
      // An ordered test makes a run of equal choices free.
      if (Other != Chosen)
        Chosen = B.CreateSelect(B.CreateICmpUGE(Index, B.getInt32(Choice)),
                                Other, Chosen);
    }
    return Chosen;
  };
  Scalars Parts;
  for (unsigned Part = 0; Part != P.Place.type().Scalars; ++Part)
    Parts.push_back(Choose(Choose, P.Indices, P.Offset + Part));
  return Parts;
}

/// Loads from a constant global that holds just what \p P can reach. Fails if
/// some of that is not constant.
std::optional<Scalars> Translator::loadFromTable(const Pointer &P) {
  const ShaderType &Type = P.Place.type();
  Scalars Zero = zero(Type);
  ScalarRef Contents = Variables[P.Slot].Parts;
  Placement Place(Type, Layout::Natural);
  uint64_t Stride = alignTo(Type.NaturalSize, Type.NaturalAlign);
  uint64_t Choices = countChoices(P);
  if (!spend(Choices * Zero.size() / 8))
    return Zero;

  std::vector<uint8_t> Bytes(Choices * Stride);
  bool AllConstant = true;
  for (uint64_t Choice = 0; Choice != Choices; ++Choice) {
    uint64_t Position = P.Offset, Rest = Choice;
    for (const Pointer::DynamicIndex &Dynamic : reverse(P.Indices)) {
      Position += Rest % Dynamic.Count * Dynamic.Stride;
      Rest /= Dynamic.Count;
    }
    Place.forEachScalar(
        Choice * Stride, [&](const ShaderType &Part, uint64_t Offset) {
          Value *Stored = Contents[Position++];
          uint64_t Bits = 0;
          if (auto *Integer = dyn_cast_or_null<ConstantInt>(Stored))
            Bits = Integer->getZExtValue();
          else if (auto *Real = dyn_cast_or_null<ConstantFP>(Stored))
            Bits = Real->getValue().bitcastToAPInt().getZExtValue();
          else if (Stored)
            AllConstant = false;
          for (unsigned Byte = 0; Byte != Part.NaturalAlign; ++Byte)
            Bytes[Offset + Byte] = Bits >> 8 * Byte;
        });
  }
  if (!AllConstant)
    return std::nullopt;

  Pointer Element(Pointer::Kind::Memory, Place);
  Element.BaseAlign = Align(16);
  Element.ReadOnly = true;
  Constant *Data = ConstantDataArray::get(B.getContext(), Bytes);
  GlobalVariable *&Table = Shared.Tables[Data];
  if (!Table) {
    Table = new GlobalVariable(
        Shared.Output, Data->getType(), true, GlobalValue::PrivateLinkage, Data,
        "table", nullptr, GlobalValue::NotThreadLocal, Mali::AS::Constant);
    Table->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    Table->setAlignment(Element.BaseAlign);
  }
  Element.Base = Table;
  for (const Pointer::DynamicIndex &Dynamic : reverse(P.Indices)) {
    addIndex(Element, Dynamic.Index, Stride, Dynamic.Count);
    Stride *= Dynamic.Count;
  }
  return loadMemory(Element);
}

Scalars Translator::loadRegister(const Pointer &P) {
  ScalarRef Contents = Variables[P.Slot].Parts;
  const ShaderType &Type = P.Place.type();
  if (ScalarRef Parts = Contents.slice(P.Offset, Type.Scalars);
      P.Indices.empty() && !is_contained(Parts, nullptr))
    return Scalars(Parts);

  uint64_t Selects = (countChoices(P) - 1) * Type.Scalars;
  if (Selects > TableCost)
    if (std::optional<Scalars> Parts = loadFromTable(P))
      return *Parts;

  // What was never stored reads as zero.
  Scalars Whole = zero(*Variables[P.Slot].Type);
  if (!spend(Whole.size() / 8))
    return zero(Type);
  for (auto [Part, Stored] : zip(Whole, Contents))
    if (Stored)
      Part = Stored;
  auto Read = [&](unsigned Position) { return Whole[Position]; };
  if (Selects <= MaxSelects || P.Indices.size() != 1)
    return select(P, Read);

  auto [Index, Stride, Count] = P.Indices.front();
  ShaderType Array;
  Array.makeSequence(Type, Count);
  Scalars Reachable;
  for (unsigned Choice = 0; Choice != Count; ++Choice)
    append_range(Reachable, ScalarRef(Whole).slice(P.Offset + Choice * Stride,
                                                   Type.Scalars));
  Pointer Copy = allocate(Array);
  storeMemory(Copy, Reachable);
  stepInto(Copy, Index);
  return loadMemory(Copy);
}

void Translator::storeRegister(const Pointer &P, ScalarRef Parts) {
  Variable &V = Variables[P.Slot];
  Scalars Contents(V.Parts);
  B.setRelaxed(V.Relaxed);
  auto Write = [&](auto &Self, ArrayRef<Pointer::DynamicIndex> Indices,
                   unsigned Position, Value *Condition) -> void {
    if (Indices.empty()) {
      for (Value *Part : Parts) {
        if (!P.Slots.empty())
          WrittenOutputs.insert(&P.Slots[Position]);
        Value *&Old = Contents[Position++];
        Old = Condition && Old ? B.CreateSelect(Condition, Part, Old) : Part;
      }
      return;
    }
    auto [Index, Stride, Count] = Indices.front();
    for (unsigned Choice = 0; Choice != Count; ++Choice) {
      Value *Chosen = B.CreateICmpEQ(Index, B.getInt32(Choice));
      Self(Self, Indices.drop_front(), Position + Choice * Stride,
           Condition ? B.CreateAnd(Condition, Chosen) : Chosen);
    }
  };
  Write(Write, P.Indices, P.Offset, nullptr);
  V.Parts = keep(Contents);
}
