//===-- MaliInputs.cpp - Attributes and varyings --------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All reads of one input become a single message, which fetches only the
// components that are used, as halves if that is all that their users want.
//
//===----------------------------------------------------------------------===//

#include "MaliMessages.h"
#include "MaliSubtarget.h"
#include "Transforms/Utils/MaliComponents.h"
#include "Transforms/Utils/MaliRewrite.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Dominators.h"
#include <map>

using namespace llvm;
using namespace llvm::Mali;

namespace {

/// The calls that one message serves.
struct InputGroup {
  SmallVector<CallInst *, 2> Calls;
  unsigned Mask = 0;
  bool AllHalf = true;
  bool HasDivergentIndex = false;
};

class InputLowering {
public:
  explicit InputLowering(Shader &S) : S(S), B(S.B) {}

  void lowerLocations();
  Value *lowerBuiltIn(CallInst &Call, Intr ID);

private:
  void addToGroup(CallInst &Call, Intr ID);
  void recordVaryings();
  void findDivergentIndices();
  Components loadAttribute(const InputGroup &Group);
  Components loadVarying(const InputGroup &Group);
  void distribute(const InputGroup &Group, const Components &Loaded);

  SamplePoint findSamplePoint(const CallInst &Call);
  SamplePoint fragmentPoint();
  Value *samplePosition();
  Value *fragCoord(CallInst &Call);

  Shader &S;
  IRBuilderBase &B;
  /// By location, mode, and the call itself where it cannot share a message.
  MapVector<std::tuple<unsigned, unsigned, CallInst *>, InputGroup> Groups;
};

} // namespace

static Interpolation interpolationOf(const CallInst &Call) {
  return getInterpolation(getImmOperand(Call, 2), Call.getType());
}

static unsigned arraySizeOf(const CallInst &Call) {
  return getCalledIntrinsic(&Call) == Intr::LoadVaryingElement
             ? getImmOperand(Call, 3)
             : 1;
}

void InputLowering::addToGroup(CallInst &Call, Intr ID) {
  unsigned Mask = findUsedComponents(&Call) << getImmOperand(Call, 1);
  if (Mask == 0)
    return S.replace(Call, PoisonValue::get(Call.getType()));

  unsigned Mode = Call.getType()->isIntOrIntVectorTy();
  if (ID != Intr::LoadAttribute)
    Mode = interpolationOf(Call) == Interpolation::Flat
               ? unsigned(VaryingMode::Flat)
               : getImmOperand(Call, 2);
  bool Shares = ID == Intr::LoadAttribute || ID == Intr::LoadVarying;
  InputGroup &Group =
      Groups[{getImmOperand(Call, 0), Mode, Shares ? nullptr : &Call}];
  Group.Calls.push_back(&Call);
  Group.Mask |= Mask;
  Group.AllHalf &=
      Call.getType()->getScalarType()->isHalfTy() || isOnlyNarrowed(&Call);
}

void InputLowering::recordVaryings() {
  std::map<unsigned, Varying> Slots;
  for (const InputGroup &Group : make_second_range(Groups)) {
    const CallInst &Call = *Group.Calls.front();
    unsigned First = getImmOperand(Call, 0);
    for (unsigned Location : seq(First, First + arraySizeOf(Call))) {
      auto [Found, IsNew] = Slots.try_emplace(Location);
      Varying &Slot = Found->second;
      Slot.Location = Location;
      Slot.Mode = interpolationOf(Call);
      Slot.Type = Call.getType()->isFPOrFPVectorTy() ? ComponentType::F32
                                                     : ComponentType::U32;
      Slot.Components = std::max<unsigned>(IsNew ? 0 : Slot.Components,
                                           bit_width(Group.Mask));
      placeVarying(S.F, Slot);
    }
  }
  S.Info.Varyings.clear();
  append_range(S.Info.Varyings, make_second_range(Slots));
  S.Messages->placeVaryings(S.Info.Varyings);
}

void InputLowering::findDivergentIndices() {
  const UniformityInfo *Uniformity = nullptr;
  for (InputGroup &Group : make_second_range(Groups)) {
    const CallInst &Call = *Group.Calls.front();
    if (arraySizeOf(Call) <= 1)
      continue;
    if (!Uniformity)
      Uniformity = &S.analyzeUniformity();
    Group.HasDivergentIndex =
        Uniformity->isDivergentUse(Call.getArgOperandUse(4));
  }
}

Components InputLowering::loadAttribute(const InputGroup &Group) {
  const CallInst &Call = *Group.Calls.front();
  VertexAttribute Slot;
  Slot.Index = Slot.Location = getImmOperand(Call, 0);
  Slot.Table = AttributeTable;
  Slot.Components = bit_width(Group.Mask);
  Type *Scalar = B.getFloatTy();
  if (Call.getType()->isIntOrIntVectorTy()) {
    Scalar = B.getInt32Ty();
    Slot.Type = ComponentType::U32;
  } else if (Group.AllHalf) {
    Scalar = B.getHalfTy();
    Slot.Type = ComponentType::F16;
  }

  // Bifrost keeps images and attributes in one table.
  if (!S.ST.isValhall())
    for (const Resource &R : S.Info.Resources)
      if (R.Kind == ResourceKind::Image)
        Slot.Index =
            std::max(Slot.Index, R.Index + R.ArraySize + Slot.Location);
  // The sections of a unified program may both load it.
  auto Earlier = find_if(S.Info.Attributes, [&](const VertexAttribute &Other) {
    return Other.Location == Slot.Location &&
           (Other.Type == ComponentType::U32) ==
               (Slot.Type == ComponentType::U32);
  });
  if (Earlier == S.Info.Attributes.end()) {
    S.Info.Attributes.push_back(Slot);
  } else {
    Earlier->Components = std::max(Earlier->Components, Slot.Components);
    if (Earlier->Type != Slot.Type)
      Earlier->Type = ComponentType::F32;
  }
  return S.Messages->loadAttribute(Slot, Scalar, Slot.Components);
}

SamplePoint InputLowering::findSamplePoint(const CallInst &Call) {
  Intr ID = getCalledIntrinsic(&Call);
  if (ID == Intr::LoadVaryingAtSample)
    return {SampleSample, B.CreateShl(Call.getArgOperand(3), 16)};
  if (ID == Intr::LoadVaryingAtOffset) {
    // Signed 8.8 from the corner of the pixel.
    SmallVector<Value *, 4> Parts = getComponents(B, Call.getArgOperand(3));
    for (Value *&Part : Parts)
      Part = B.CreateFPToSI(S.fma(Part, S.constant(256), S.constant(128)),
                            B.getInt16Ty());
    return {SampleExplicit,
            B.CreateBitCast(joinComponents(B, B.getInt16Ty(), Parts),
                            B.getInt32Ty())};
  }
  switch (getImmOperand(Call, 2) & VaryingMode::PositionMask) {
  case VaryingMode::Centroid:
    return {SampleCentroid, S.readPreloaded(SampleRegister)};
  case VaryingMode::Sample:
    return {SampleSample, S.readPreloaded(SampleRegister)};
  default:
    return {};
  }
}

Components InputLowering::loadVarying(const InputGroup &Group) {
  CallInst &Call = *Group.Calls.front();
  Interpolation Mode = interpolationOf(Call);
  VaryingLoad Load;
  Load.Slot = &*find_if(S.Info.Varyings, [&](const Varying &Slot) {
    return Slot.Location == getImmOperand(Call, 0);
  });
  Load.ArraySize = arraySizeOf(Call);
  Load.Mask = Group.Mask;
  Load.IsFlat = Mode == Interpolation::Flat;
  Load.Scalar = Group.AllHalf && Mode != Interpolation::NoPerspective
                    ? B.getHalfTy()
                : Load.IsFlat ? B.getInt32Ty()
                              : B.getFloatTy();
  if (!Load.IsFlat)
    Load.At = findSamplePoint(Call);
  if (Load.ArraySize > 1)
    Load.Index = Call.getArgOperand(4);
  Components Result;
  if (!Group.HasDivergentIndex) {
    Result = S.Messages->loadVarying(Load);
  } else {
    Value *Joined = S.forEachDistinct(Load.Index, [&](ArrayRef<Value *> Index) {
      Load.Index = Index[0];
      return joinComponents(B, Load.Scalar, S.Messages->loadVarying(Load));
    });
    copy(getComponents(B, Joined), Result.begin());
  }

  if (Mode == Interpolation::NoPerspective) {
    Value *InverseW =
        S.Messages->loadSpecial(SpecialVarying::FragW, B.getFloatTy(), Load.At);
    for (Value *&Component : Result)
      if (Component)
        Component = B.CreateFMul(Component, InverseW);
  }
  return Result;
}

void InputLowering::distribute(const InputGroup &Group,
                               const Components &Loaded) {
  for (CallInst *Call : Group.Calls) {
    B.SetInsertPoint(Call);
    Type *Scalar = Call->getType()->getScalarType();
    if (Group.AllHalf)
      Scalar = B.getHalfTy();
    auto Parts = to_vector<4>(ArrayRef(Loaded).slice(
        getImmOperand(*Call, 1), countComponents(Call->getType())));
    for (Value *&Part : Parts)
      if (Part)
        Part = convertComponent(B, Part, Scalar);
    // Erasing it now could take along a call of a group that is still to come.
    S.replaceUses(*Call, joinComponents(B, Scalar, Parts));
  }
}

void InputLowering::lowerLocations() {
  S.forEachCall([&](CallInst &Call, Intr ID) {
    if (ID == Intr::LoadAttribute || isVaryingLoad(ID))
      addToGroup(Call, ID);
  });
  if (Groups.empty())
    return;
  bool IsVertex = S.Info.Stage == Stage::Vertex;
  if (!IsVertex) {
    recordVaryings();
    findDivergentIndices();
  }

  // Find every place first, while the dominator tree holds.
  DominatorTree Dominators(S.F);
  SmallVector<Instruction *, 8> Places;
  for (const InputGroup &Group : make_second_range(Groups)) {
    Instruction *Place = Group.Calls.front();
    for (CallInst *Call : drop_begin(Group.Calls))
      Place = Dominators.findNearestCommonDominator(Place, Call);
    Places.push_back(Place);
  }
  SmallVector<Components, 8> Loaded;
  for (auto [Entry, Place] : zip(Groups, Places)) {
    B.SetInsertPoint(Place);
    Loaded.push_back(IsVertex ? loadAttribute(Entry.second)
                              : loadVarying(Entry.second));
  }
  for (auto [Entry, Values] : zip(Groups, Loaded))
    distribute(Entry.second, Values);
  sort(S.Info.Attributes, [](const auto &X, const auto &Y) {
    return std::tie(X.Location, X.Type) < std::tie(Y.Location, Y.Type);
  });
}

/// Where the fragment's own position is taken.
SamplePoint InputLowering::fragmentPoint() {
  if (S.Info.SampleShading)
    return {SampleSample, S.readPreloaded(SampleRegister)};
  return {};
}

/// The driver's table has two u16 for each sample, in 256ths of a pixel.
Value *InputLowering::samplePosition() {
  Value *Table = B.CreateIntToPtr(
      S.Messages->joinWords(createRegisterRead(B, SAMPLE_W0, B.getInt32Ty()),
                            createRegisterRead(B, SAMPLE_W1, B.getInt32Ty())),
      B.getPtrTy(AS::Constant));
  auto *Entry = FixedVectorType::get(B.getInt16Ty(), 2);
  Value *Index = B.CreateZExt(S.call(Intr::SampleId), B.getInt64Ty());
  Value *Fixed =
      B.CreateAlignedLoad(Entry, B.CreateGEP(Entry, Table, Index), Align(4));
  Type *Pair = Entry->getWithNewType(B.getFloatTy());
  return B.CreateFMul(B.CreateUIToFP(Fixed, Pair),
                      ConstantFP::get(Pair, 1.0 / 256));
}

/// Gives the users that take the whole part of \p Coordinate the pixel itself.
static void replaceWholeParts(Value &Coordinate, Value *Pixel,
                              IRBuilderBase &B) {
  for (User *U : Coordinate.users()) {
    auto &I = cast<Instruction>(*U);
    Intrinsic::ID ID = getIntrinsicID(I);
    if (ID == Intrinsic::floor || ID == Intrinsic::trunc)
      I.replaceAllUsesWith(B.CreateUIToFP(Pixel, I.getType()));
    else if (I.getType()->isIntegerTy(32) &&
             (isa<FPToUIInst, FPToSIInst>(I) || ID == Intrinsic::fptoui_sat ||
              ID == Intrinsic::fptosi_sat))
      I.replaceAllUsesWith(B.CreateZExt(Pixel, I.getType()));
  }
}

Value *InputLowering::fragCoord(CallInst &Call) {
  unsigned Component = getImmOperand(Call, 0);
  S.Info.ReadsFragCoord = true;
  if (Component >= 2)
    return S.Messages->loadSpecial(Component == 2 ? SpecialVarying::FragZ
                                                  : SpecialVarying::FragW,
                                   B.getFloatTy(), fragmentPoint());

  Value *Pixel = B.CreateBitCast(S.readPreloaded(PixelRegister),
                                 FixedVectorType::get(B.getInt16Ty(), 2));
  Value *Within = S.Info.SampleShading
                      ? getComponent(B, samplePosition(), Component)
                      : S.constant(0.5);
  if (S.F.hasFnAttribute(Attr::PixelCenterInteger))
    Within = B.CreateFSub(Within, S.constant(0.5));
  Pixel = getComponent(B, Pixel, Component);
  if (!S.Info.SampleShading)
    replaceWholeParts(Call, Pixel, B);
  return B.CreateFAdd(B.CreateUIToFP(Pixel, B.getFloatTy()), Within);
}

Value *InputLowering::lowerBuiltIn(CallInst &Call, Intr ID) {
  switch (ID) {
  case Intr::FragCoord:
    return fragCoord(Call);
  case Intr::SamplePosition:
    return samplePosition();
  case Intr::PointCoord:
    S.Info.ReadsPointCoord = true;
    return S.Messages->loadSpecial(SpecialVarying::PointCoord, Call.getType(),
                                   {});
  default:
    return nullptr;
  }
}

void Mali::lowerInputs(Shader &S) {
  InputLowering Lowering(S);
  Lowering.lowerLocations();
  S.forEachCall([&](CallInst &Call, Intr ID) {
    if (Value *Result = Lowering.lowerBuiltIn(Call, ID))
      S.replace(Call, Result);
  });
}
