//===-- MaliSystemValues.cpp - Thread ids and driver values ---------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lowers what a thread learns from its preloaded registers, and what the
// driver supplies in the buffer of system values.
//
//===----------------------------------------------------------------------===//

#include "MaliMessages.h"
#include "MaliSubtarget.h"
#include "TargetInfo/MaliCores.h"
#include "Transforms/Utils/MaliComponents.h"

using namespace llvm;
using namespace llvm::Mali;

static Value *workgroupSize(Shader &S, unsigned Axis,
                            WhichWorkgroup Which = OwnWorkgroup) {
  bool IsUniform = !S.Info.NonUniformWorkgroups;
  if (unsigned Size = S.Info.WorkgroupSize[Axis];
      Size && (IsUniform || Which == FullWorkgroup || Size == 1))
    return S.B.getInt32(Size);
  return S.readSystemValue(S.B.getInt32Ty(), SystemValueKind::WorkgroupSize,
                           IsUniform ? OwnWorkgroup : Which, 4 * Axis);
}

static Value *countWorkgroups(Shader &S, unsigned Axis) {
  return S.readSystemValue(S.B.getInt32Ty(), SystemValueKind::WorkgroupCount, 0,
                           4 * Axis);
}

static Value *globalSize(Shader &S, unsigned Axis) {
  Value *Count = countWorkgroups(S, Axis);
  Value *Full = workgroupSize(S, Axis, FullWorkgroup);
  Value *Padded = S.B.CreateMul(Count, Full);
  if (!S.Info.NonUniformWorkgroups)
    return Padded;
  return S.B.CreateSub(
      Padded, S.B.CreateSub(Full, workgroupSize(S, Axis, LastWorkgroup)));
}

static Value *localId(Shader &S, unsigned Axis) {
  const std::array<uint32_t, 3> &Size = S.Info.WorkgroupSize;
  if (Size[Axis] == 1)
    return S.B.getInt32(0);
  Value *Word =
      S.readPreloaded(Axis == 2 ? LocalIdZRegister : LocalIdXYRegister);
  if (Axis == 1)
    return S.B.CreateLShr(Word, 16);
  if (Axis == 2 || Size[1] != 1)
    return S.B.CreateAnd(Word, 0xffff);
  // With y always zero, the register is x.
  cast<CallInst>(Word)->addRangeRetAttr(
      ConstantRange::getNonEmpty(APInt(32, 0), APInt(32, Size[0])));
  return Word;
}

/// A driver may cut a grid into pieces, and the hardware counts from zero in
/// each. So an ID is a register plus the place where the piece starts.
static Value *idInGrid(Shader &S, unsigned FirstRegister, unsigned Axis,
                       SystemValueKind Start, GridOrigin Origin) {
  Value *InPiece = S.readPreloaded(FirstRegister + Axis);
  if (S.ST.hasWholeGrid()) {
    if (Start == SystemValueKind::BaseWorkgroup)
      return InPiece;
    Origin = PlainOrigin;
  }
  unsigned Stride = getSystemValueSize(Start) / 3;
  return S.B.CreateNUWAdd(InPiece, S.readSystemValue(S.B.getInt32Ty(), Start,
                                                     Origin, Stride * Axis));
}

static Value *localIndex(Shader &S) {
  Value *Index = localId(S, 2);
  for (unsigned Axis : {1, 0})
    Index = S.B.CreateNUWAdd(S.B.CreateNUWMul(Index, workgroupSize(S, Axis)),
                             localId(S, Axis));
  return Index;
}

static Value *countSubgroups(Shader &S) {
  Value *Threads =
      S.B.CreateMul(S.B.CreateMul(workgroupSize(S, 0), workgroupSize(S, 1)),
                    workgroupSize(S, 2));
  unsigned Warp = S.ST.getWarpSize();
  return S.B.CreateLShr(S.B.CreateAdd(Threads, S.B.getInt32(Warp - 1)),
                        Log2_32(Warp));
}

/// The size of a level as the APIs give it, with the layers last.
static Value *resourceSize(Shader &S, CallInst &Call, ResourceKind Of) {
  constexpr unsigned LayersOffset = 12;
  unsigned Form = getImmOperand(Call, 0), Dim = Form & Shape::DimMask;
  unsigned Axes = Dim == Shape::Dim3D                         ? 3
                  : Dim == Shape::Dim2D || Dim == Shape::Cube ? 2
                                                              : 1;
  auto Read = [&](unsigned Offset) {
    return S.readResourceValue(S.B.getInt32Ty(), SystemValueKind::TextureSize,
                               Of, Call.getArgOperand(1), Offset);
  };
  std::array<Value *, 3> Size = {};
  for (unsigned Axis : seq(Axes)) {
    Size[Axis] = Read(4 * Axis);
    if (Of != ResourceKind::Texture)
      continue;
    // A level that does not exist has some size, which poison is not.
    Value *Halved =
        S.B.CreateLShr(Size[Axis], S.B.CreateAnd(Call.getArgOperand(2), 31));
    if (Halved != Size[Axis])
      Size[Axis] =
          S.B.CreateBinaryIntrinsic(Intrinsic::umax, Halved, S.B.getInt32(1));
  }
  if (Form & Shape::Array)
    Size[Axes] = Read(LayersOffset);
  return joinComponents(S.B, S.B.getInt32Ty(), Size);
}

static Value *layer(Shader &S) {
  constexpr unsigned FrameArgumentRegister = 62;
  if (S.ST.isValhall())
    return S.B.CreateAnd(S.readPreloaded(FrameArgumentRegister), 0xff);
  return S.readSystemValue(S.B.getInt32Ty(), SystemValueKind::Layer);
}

/// The view, where the hardware runs each by itself and draws it as a layer.
static Value *hardwareView(Shader &S) {
  constexpr unsigned ViewRegister = 63;
  if (S.Info.Stage == Stage::Vertex)
    return S.readPreloaded(ViewRegister);
  Value *Layer = layer(S);
  return S.B.CreateAnd(
      Layer, S.readSystemValue(S.B.getInt32Ty(), SystemValueKind::Multiview));
}

static Value *lower(Shader &S, CallInst &Call, Intr ID) {
  IRBuilderBase &B = S.B;
  Type *Ty = Call.getType();
  auto Imm = [&](unsigned Index) { return getImmOperand(Call, Index); };
  auto OfResource = [&](SystemValueKind Kind, ResourceKind Of) {
    return S.readResourceValue(Ty, Kind, Of, Call.getArgOperand(0));
  };

  switch (ID) {
  case Intr::SystemValue:
    if (SystemValueKind(Imm(0)) == SystemValueKind::ViewIndex &&
        S.ST.hasRunPerView() && Ty->isIntegerTy(32) &&
        is_contained({Stage::Vertex, Stage::Fragment}, S.Info.Stage))
      return hardwareView(S);
    return S.readSystemValue(Ty, SystemValueKind(Imm(0)), Imm(1), Imm(2));
  case Intr::BufferAddress:
    return OfResource(SystemValueKind::StorageBufferAddress,
                      ResourceKind::StorageBuffer);
  case Intr::BufferSize:
    return OfResource(SystemValueKind::StorageBufferSize,
                      ResourceKind::StorageBuffer);
  case Intr::TextureSize:
    return resourceSize(S, Call, ResourceKind::Texture);
  case Intr::ImageSize:
    return resourceSize(S, Call, ResourceKind::Image);
  case Intr::TextureLevels:
    return OfResource(SystemValueKind::TextureLevels, ResourceKind::Texture);
  case Intr::TextureSamples:
    return OfResource(SystemValueKind::TextureSamples, ResourceKind::Texture);
  case Intr::ImageSamples:
    return OfResource(SystemValueKind::TextureSamples, ResourceKind::Image);

  case Intr::LocalId:
    return localId(S, Imm(0));
  case Intr::LocalIndex:
    return localIndex(S);
  case Intr::WorkgroupId:
    return idInGrid(S, WorkgroupIdRegister, Imm(0),
                    SystemValueKind::BaseWorkgroup, PlainOrigin);
  case Intr::GlobalId:
    return idInGrid(S, GlobalIdRegister, Imm(0), SystemValueKind::BaseWorkgroup,
                    FirstThreadOrigin);
  case Intr::OffsetGlobalId:
    return idInGrid(S, GlobalIdRegister, Imm(0), SystemValueKind::GlobalOffset,
                    FirstThreadOrigin);
  case Intr::WorkgroupSize:
    return workgroupSize(S, Imm(0));
  case Intr::EnqueuedSize:
    return workgroupSize(S, Imm(0), FullWorkgroup);
  case Intr::GlobalSize:
    return globalSize(S, Imm(0));
  case Intr::NumWorkgroups:
    return countWorkgroups(S, Imm(0));
  case Intr::GlobalOffset:
    return S.readSystemValue(Ty, SystemValueKind::GlobalOffset, 0, 8 * Imm(0));
  case Intr::WorkDim:
    return S.readSystemValue(Ty, SystemValueKind::WorkDimensions);

  case Intr::LaneId:
    return createRegisterRead(B, LANE_ID_W0, Ty);
  case Intr::SubgroupSize:
    return B.getInt32(S.ST.getWarpSize());
  case Intr::SubgroupId:
    return B.CreateLShr(localIndex(S), Log2_32(S.ST.getWarpSize()));
  case Intr::NumSubgroups:
    return countSubgroups(S);

  case Intr::CoreId:
    return createRegisterRead(B, CORE_ID_W0, Ty);
  case Intr::WarpId:
    return createRegisterRead(B, WARP_ID_W0, Ty);
  case Intr::MaxWarpId: {
    if (S.ST.isValhall())
      return createRegisterRead(B, WARP_ID_W1, Ty);
    // Nothing says what the high word holds on Bifrost.
    const CoreInfo &Core = cantFail(lookupCore(S.ST.getCPU()));
    return B.getInt32(Core.Threads / Core.WarpSize - 1);
  }

  case Intr::VertexId:
    if (S.ST.isValhall())
      return S.Messages->vertexId();
    return B.CreateAdd(S.Messages->vertexId(),
                       S.readSystemValue(Ty, SystemValueKind::FirstVertex));
  case Intr::InstanceId:
    return S.Messages->instanceId();
  case Intr::BaseVertex:
    return S.readSystemValue(Ty, SystemValueKind::BaseVertex);
  case Intr::BaseInstance:
    return S.readSystemValue(Ty, SystemValueKind::BaseInstance);
  case Intr::DrawId:
    return S.readSystemValue(Ty, SystemValueKind::DrawID);

  case Intr::FrontFacing:
    S.Info.ReadsFace = true;
    return B.CreateIsNull(
        B.CreateAnd(S.readPreloaded(PrimitiveFlagsRegister), 1));
  case Intr::PrimitiveId:
    S.Info.ReadsPrimitiveID = true;
    return S.readPreloaded(PrimitiveIdRegister);
  case Intr::Layer:
    return layer(S);
  case Intr::SampleId:
    // The bits above the number are meant to be zero, but are not.
    return B.CreateAnd(B.CreateLShr(S.readPreloaded(SampleRegister), 16), 0x1f);
  case Intr::SampleMaskIn:
    S.Info.ReadsCoverage = S.ST.hasDepthPrepass();
    return B.CreateAnd(S.readPreloaded(SampleRegister), 0xffff);
  default:
    return nullptr;
  }
}

void Mali::lowerSystemValues(Shader &S) {
  S.forEachCall([&](CallInst &Call, Intr ID) {
    if (Value *Result = lower(S, Call, ID))
      S.replace(Call, Result);
  });
}
