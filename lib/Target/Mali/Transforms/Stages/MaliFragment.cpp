//===-- MaliFragment.cpp - The outputs of fragment shaders ----------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A fragment shader ends with one fixed sequence, through which the coverage
// mask passes: the alpha test, the depth and stencil output, and a blend for
// each target. Reads of the tile buffer and blend shaders are here too.
//
//===----------------------------------------------------------------------===//

#include "MaliOutputs.h"
#include "MaliSubtarget.h"
#include "Transforms/Utils/MaliComponents.h"

using namespace llvm;
using namespace llvm::Mali;

constexpr unsigned NumTargets = 8;

static ComponentType getComponentType(const Type *Scalar, bool IsSigned) {
  if (Scalar->isFloatingPointTy())
    return Scalar->isHalfTy() ? ComponentType::F16 : ComponentType::F32;
  if (Scalar->isIntegerTy(16))
    return IsSigned ? ComponentType::S16 : ComponentType::U16;
  return IsSigned ? ComponentType::S32 : ComponentType::U32;
}

/// Halves take half the registers and need no widening. Constants alone are
/// also cheaper to make in pairs.
static void narrowIfExact(Components &Color) {
  Components Halves = {};
  for (auto [Half, Component] : zip(Halves, Color))
    if (Component && !(Half = findExactHalf(Component)))
      return;
  Color = Halves;
}

Value *Mali::namePixel(Shader &S, Value *Target, Value *SampleIndex) {
  constexpr uint32_t ThisPixel = 0xff000000;
  return S.B.CreateOr(SampleIndex,
                      S.B.CreateOr(S.B.CreateShl(Target, 8), ThisPixel));
}

static void emitColor(Shader &S, unsigned Location, const Components &Color,
                      Components Second, bool IsSigned, Value *Coverage) {
  Type *Scalar = getScalarType(Color);
  RenderTarget &Target = S.Info.findOrAddTarget(Location);
  Target.Written = true;
  Target.Type = getComponentType(Scalar, IsSigned);
  Target.Components = countSetComponents(Color);
  Target.DualSource = countSetComponents(Second) != 0;
  for (Value *&Component : Second)
    if (Component)
      Component = convertComponent(S.B, Component, Scalar, IsSigned);
  S.Messages->blend(Target, joinComponents(S.B, Scalar, Color),
                    Target.DualSource ? joinComponents(S.B, Scalar, Second)
                                      : nullptr,
                    Coverage);
}

static void emitOutputs(Shader &S) {
  enum Key : unsigned { SecondColor = NumTargets, Depth, Stencil, SampleMask };
  IRBuilderBase &B = S.B;
  std::array<bool, NumTargets> IsSigned = {};
  OutputCollector Collector(S);
  S.forEachCall([&](CallInst &Call, Intr ID) {
    if (ID == Intr::StoreDepth)
      Collector.add(Call, Depth);
    else if (ID == Intr::StoreStencil)
      Collector.add(Call, Stencil);
    else if (ID == Intr::StoreSampleMask)
      Collector.add(Call, SampleMask);
    if (ID != Intr::StoreColor)
      return;
    unsigned Location = getImmOperand(Call, 0), Flags = getImmOperand(Call, 2);
    IsSigned[Location] = Flags & ColorFlags::Signed;
    Collector.add(Call,
                  Flags & ColorFlags::SecondSource ? SecondColor : Location,
                  getImmOperand(Call, 1), IsSigned[Location]);
  });
  Collector.setDefault(SampleMask, B.getInt32(~0u));
  std::map<unsigned, Components> Outputs = Collector.finish();

  Value *Coverage = S.readPreloaded(CoverageRegister);
  if (Value *Mask = Outputs[SampleMask][0]) {
    S.Info.WritesCoverage = true;
    Coverage = B.CreateAnd(Coverage, Mask);
  }

  Value *Alpha = Outputs[0][3];
  if (!Alpha || Alpha->getType()->isIntegerTy())
    Alpha = S.constant(1);
  Coverage =
      S.Messages->alphaTest(Coverage, B.CreateFPExt(Alpha, B.getFloatTy()));

  Value *Z = Outputs[Depth][0], *Reference = Outputs[Stencil][0];
  if ((Z || Reference) && !S.Info.EarlyFragmentTests) {
    S.Info.WritesDepth = Z;
    S.Info.WritesStencil = Reference;
    Coverage = S.Messages->emitDepthStencil(Coverage, Z, Reference);
  }

  for (unsigned Location : seq(NumTargets)) {
    Components Color = Outputs[Location], Second = {};
    if (countSetComponents(Color) == 0)
      continue;
    if (Location == 0)
      Second = Outputs[SecondColor];
    if (countSetComponents(Second) == 0)
      narrowIfExact(Color);
    emitColor(S, Location, Color, Second, IsSigned[Location], Coverage);
  }
}

/// A target is read as 32-bit components, however it is written.
static Value *loadColor(Shader &S, CallInst &Call) {
  unsigned Location = getImmOperand(Call, 0);
  Type *Scalar = Call.getType()->getScalarType();
  Type *Wide = Scalar->isIntegerTy() ? S.B.getInt32Ty() : S.B.getFloatTy();
  RenderTarget &Target = S.Info.findOrAddTarget(Location);
  Target.Read = true;
  // Only the front end's record can say that a target is read as signed.
  if (!Target.Written)
    Target.Type = getComponentType(Wide, Target.Type == ComponentType::S32);
  Value *Loaded = S.Messages->loadTile(
      Call.getType()->getWithNewType(Wide),
      namePixel(S, S.B.getInt32(Location), Call.getArgOperand(1)),
      S.Messages->widenConversion(
          S.readSystemValue(S.B.getInt32Ty(), SystemValueKind::TargetConversion,
                            Location),
          Target.Type),
      false);
  return Scalar->isIntegerTy() ? S.B.CreateTrunc(Loaded, Call.getType())
                               : S.B.CreateFPTrunc(Loaded, Call.getType());
}

static void storeBlended(Shader &S, CallInst &Call, bool OneSample) {
  unsigned Location = getImmOperand(Call, 0);
  uint32_t Conversion = getImmOperand(Call, 1);
  Value *Color = Call.getArgOperand(3);
  RenderTarget &Target = S.Info.findOrAddTarget(Location);
  Target.Written = true;
  Target.Type = getComponentType(Color->getType()->getScalarType(),
                                 getImmOperand(Call, 2) & ColorFlags::Signed);
  if (OneSample)
    S.Messages->storeTile(
        Target, Color,
        namePixel(S, S.B.getInt32(Location), S.call(Intr::SampleId)),
        Conversion);
  else
    S.Messages->writeOpaque(Target, Color, Conversion,
                            S.readPreloaded(CoverageRegister));
}

static void lowerTileAccess(Shader &S, CallInst &Call, Intr ID) {
  constexpr unsigned DepthTarget = 255, StencilTarget = 254;
  Type *Ty = Call.getType();
  switch (ID) {
  case Intr::LoadTile:
    return S.replace(Call, loadColor(S, Call));
  case Intr::LoadTileDepth:
  case Intr::LoadTileStencil: {
    unsigned Target = ID == Intr::LoadTileDepth ? DepthTarget : StencilTarget;
    Value *Pixel = namePixel(S, S.B.getInt32(Target), Call.getArgOperand(0));
    // Valhall ignores the conversion.
    Value *Conversion =
        S.ST.isValhall()
            ? S.B.getInt32(0)
            : S.readSystemValue(S.B.getInt32Ty(),
                                SystemValueKind::TargetConversion, Target);
    return S.replace(Call, S.Messages->loadTile(Ty, Pixel, Conversion, true));
  }
  case Intr::BlendLoad: {
    unsigned Location = getImmOperand(Call, 0);
    S.Info.findOrAddTarget(Location).Read = true;
    return S.replace(Call,
                     S.Messages->loadTile(Ty,
                                          namePixel(S, S.B.getInt32(Location),
                                                    Call.getArgOperand(2)),
                                          Call.getArgOperand(1), false));
  }
  case Intr::BlendInput: {
    unsigned First =
        getImmOperand(Call, 0) ? SecondColorRegister : ColorRegister;
    unsigned NumWords = Ty->getPrimitiveSizeInBits() / 32;
    SmallVector<Value *, 4> Words;
    for (unsigned Register : seq(First, First + NumWords))
      Words.push_back(S.readPreloaded(Register));
    return S.replace(
        Call,
        S.B.CreateBitCast(joinComponents(S.B, S.B.getInt32Ty(), Words), Ty));
  }
  case Intr::BlendStore:
  case Intr::BlendStoreSample:
    storeBlended(S, Call, ID == Intr::BlendStoreSample);
    return S.replace(Call);
  default:
    return;
  }
}

void Mali::lowerFragmentOutputs(Shader &S) {
  if (S.Info.Stage == Stage::Fragment) {
    emitOutputs(S);
    removeDeadCode(S.F);
    if (S.Info.Targets.size() > 1)
      sinkColors(S);
  }
  S.forEachCall([&](CallInst &Call, Intr ID) { lowerTileAccess(S, Call, ID); });
}
