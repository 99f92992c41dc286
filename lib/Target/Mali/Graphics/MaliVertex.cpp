//===-- MaliVertex.cpp - The outputs of vertex shaders --------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The hardware shades positions first, and varyings only for the vertices that
// survive culling, so a vertex shader becomes two programs. The position
// program also does the viewport transform.
//
//===----------------------------------------------------------------------===//

#include "MaliComponents.h"
#include "MaliOutputs.h"
#include "MaliSubtarget.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::Mali;

/// Whether the program \p Part needs the intrinsic \p ID. All know the
/// position, since varyings without perspective depend on its w.
static bool belongsTo(Intr ID, Variant Part) {
  switch (ID) {
  case Intr::StoreLayer:
    return Part != Variant::Varying;
  case Intr::StorePointSize:
    return Part == Variant::Main || Part == Variant::Position;
  case Intr::StoreVarying:
    return Part == Variant::Main || Part == Variant::Varying;
  default:
    return true;
  }
}

SmallVector<VertexProgram, 3> Mali::splitVertexShader(Function &F,
                                                      const MaliSubtarget &ST) {
  bool HasPosition = false, HasPointSize = false, HasVaryings = false;
  for (Instruction &I : instructions(F)) {
    Intr ID = getCalledIntrinsic(&I);
    HasPosition |= ID == Intr::StorePosition;
    HasPointSize |= ID == Intr::StorePointSize;
    HasVaryings |= ID == Intr::StoreVarying;
  }
  // Bifrost's position program can write nothing but the position.
  if (!ST.isValhall() &&
      (!HasPosition || HasPointSize || F.hasFnAttribute(Attr::NoIDVS)))
    return {{&F, Variant::Main}};

  SmallVector<VertexProgram, 3> Programs = {{&F, Variant::Position}};
  auto Clone = [&](Variant Part, StringRef Suffix) {
    ValueToValueMapTy Map;
    Function *Copy = CloneFunction(&F, Map);
    Copy->setName(F.getName() + Suffix);
    Copy->removeFromParent();
    F.getParent()->getFunctionList().insertAfter(
        Programs.back().F->getIterator(), Copy);
    Programs.push_back({Copy, Part});
  };
  if (HasPosition && HasVaryings)
    Clone(Variant::Varying, ".varying");
  if (HasPointSize)
    Clone(Variant::PositionNoPointSize, ".no_point_size");

  for (auto [Program, Part] : Programs)
    for (Instruction &I : make_early_inc_range(instructions(*Program)))
      if (!belongsTo(getCalledIntrinsic(&I), Part))
        I.eraseFromParent();
  return Programs;
}

/// Window coordinates, and 1/w for clipping and interpolation.
static Value *transformToViewport(Shader &S, const Components &Clip) {
  Type *Float = S.B.getFloatTy();
  Components Window = {};
  Window[3] = S.reciprocal(Clip[3] ? Clip[3] : S.constant(1));
  for (unsigned Axis : seq(3u)) {
    Value *Offset =
        S.readSystemValue(Float, SystemValueKind::ViewportOffset, 0, 4 * Axis);
    auto *Known = dyn_cast_or_null<Constant>(Clip[Axis]);
    if (!Clip[Axis] || (Known && Known->isZeroValue())) {
      Window[Axis] = Offset;
      continue;
    }
    Window[Axis] = S.fma(
        S.B.CreateFMul(Clip[Axis], Window[3]),
        S.readSystemValue(Float, SystemValueKind::ViewportScale, 0, 4 * Axis),
        Offset);
  }
  return joinComponents(S.B, Float, Window);
}

/// The hardware divides every interpolated value by w, so multiplying by w
/// beforehand takes the perspective out.
static void cancelPerspective(Shader &S, const Varying &Slot,
                              Components &Values, Value *W) {
  if (S.F.hasFnAttribute(Attr::DynamicNoPerspective) && Slot.Location < 32) {
    Value *Mask =
        S.readSystemValue(S.B.getInt32Ty(), SystemValueKind::NoPerspectiveMask);
    W = S.B.CreateSelect(
        S.B.CreateIsNull(S.B.CreateAnd(Mask, 1u << Slot.Location)),
        S.constant(1), W);
  } else if (Slot.Mode != Interpolation::NoPerspective) {
    return;
  }
  for (Value *&Component : Values)
    if (Component)
      Component = S.B.CreateFMul(Component, W);
}

static void emitOutputs(Shader &S) {
  enum Key : unsigned { Position, PointSize, Layer, FirstVarying };
  std::map<unsigned, Interpolation> Modes;
  OutputCollector Collector(S);
  S.forEachCall([&](CallInst &Call, Intr ID) {
    if (ID == Intr::StorePosition)
      Collector.add(Call, Position);
    else if (ID == Intr::StorePointSize)
      Collector.add(Call, PointSize);
    else if (ID == Intr::StoreLayer)
      Collector.add(Call, Layer);
    if (ID != Intr::StoreVarying)
      return;
    unsigned Location = getImmOperand(Call, 0);
    Modes[Location] = getInterpolation(getImmOperand(Call, 2),
                                       Call.getArgOperand(3)->getType());
    Collector.add(Call, FirstVarying + Location, getImmOperand(Call, 1));
  });
  std::map<unsigned, Components> Outputs = Collector.finish();

  Components Clip = {};
  if (Outputs.count(Position)) {
    Clip = Outputs[Position];
    if (S.Info.Variant != Variant::Varying)
      S.Messages->storePosition(transformToViewport(S, Clip));
  }

  Value *Size = Outputs[PointSize][0], *LayerIndex = Outputs[Layer][0];
  S.Info.WritesPointSize = Size;
  S.Info.WritesLayer = LayerIndex;
  if (Size || LayerIndex)
    S.Messages->storePointSizeAndLayer(
        Size ? S.B.CreateMaxNum(Size, S.constant(1)) : nullptr, LayerIndex);

  SmallVector<Varying, 8> Slots;
  SmallVector<Components, 8> Values;
  for (auto &[Key, Stored] :
       make_range(Outputs.lower_bound(FirstVarying), Outputs.end())) {
    bool IsFloat = getScalarType(Stored)->isFloatingPointTy();
    Varying &Slot = Slots.emplace_back();
    Slot.Location = Key - FirstVarying;
    Slot.Type = IsFloat ? ComponentType::F32 : ComponentType::U32;
    Slot.Components = countSetComponents(Stored);
    Slot.Mode = Modes[Slot.Location];
    for (Value *&Component : Stored)
      if (Component)
        Component = convertComponent(
            S.B, Component, IsFloat ? S.B.getFloatTy() : S.B.getInt32Ty());
    if (IsFloat && Clip[3])
      cancelPerspective(S, Slot, Stored, Clip[3]);
    Values.push_back(Stored);
  }
  if (!Slots.empty())
    S.Messages->storeVaryings(Slots, Values);
  append_range(S.Info.Varyings, Slots);
}

void Mali::lowerVertexOutputs(Shader &S) {
  emitOutputs(S);
  removeDeadCode(S.F);
}
