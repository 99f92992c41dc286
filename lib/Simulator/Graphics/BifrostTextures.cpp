//===-- BifrostTextures.cpp - Bifrost's texture messages ------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ResourceUnit.h"
#include "Rule.h"

using namespace llvm;
using namespace llvm::Mali;

namespace mali::sim {
namespace {

/// The third source of TEXC.
struct TextureDescriptor {
  enum Kind { FromDerivatives = 4, FromCoordinates, FetchOrGather, Filtered };
  enum SampleMode { FromGradient = 3, Explicit, Bias, Zero, Computed };
  enum FetchMode { OneTexel = 1, GatherRed = 4 };
  enum IndexMode { BothImmediate, SamplerImmediate, TextureImmediate };

  uint32_t Bits;

  unsigned field(unsigned First, unsigned Width) const {
    return Bits >> First & maskTrailingOnes<unsigned>(Width);
  }
  bool hasSeparateIndices() const { return field(11, 1); }
  bool hasIndexMode() const {
    return !hasSeparateIndices() && field(2, 2) == 3;
  }
  bool isDual() const { return !hasSeparateIndices() && field(2, 2) == 1; }
  unsigned index() const { return field(4, 7); }
  unsigned kind() const { return field(12, 3); }
  bool isGradient() const { return kind() < FetchOrGather; }
  bool hasOffset() const { return !isGradient() && field(15, 1); }
  bool hasReference() const { return !isGradient() && field(16, 1); }
  bool clampsGradient() const { return !field(16, 1); }
  bool hasLayer() const { return field(17, 1); }
  unsigned mode() const { return field(20, 3); }
  ImageShape shape() const {
    return field(18, 2) ? ImageShape(field(18, 2) - 1) : ImageShape::Cube;
  }
};

} // namespace

static std::optional<TextureOutput> decodeOutput(unsigned Format,
                                                 unsigned Mask) {
  constexpr std::pair<unsigned, RegisterFormat> Formats[] = {
      {0, RegisterFormat::F16},  {4, RegisterFormat::F32},
      {12, RegisterFormat::U16}, {13, RegisterFormat::S16},
      {14, RegisterFormat::U32}, {15, RegisterFormat::S32}};
  for (auto [Code, Type] : Formats)
    if (Code == Format)
      return TextureOutput::of(Type, Mask);
  return std::nullopt;
}

static std::optional<TextureRequest> decodeRequest(TextureDescriptor D) {
  using Descriptor = TextureDescriptor;
  auto Output = decodeOutput(D.field(24, 4), D.field(28, 4));
  if (!Output || D.field(23, 1) ||
      !(D.hasSeparateIndices() || D.hasIndexMode()))
    return std::nullopt;
  TextureRequest Request;
  Request.Output = *Output;
  Request.Shape = D.shape();
  switch (D.kind()) {
  case Descriptor::FromDerivatives:
  case Descriptor::FromCoordinates:
    Request.Operation = TextureOperation::Gradient;
    Request.Level = D.kind() == Descriptor::FromDerivatives
                        ? LODSource::Derivatives
                        : LODSource::Quad;
    Request.ClampGradient = D.clampsGradient();
    return Request;
  case Descriptor::FetchOrGather:
    if (D.mode() != Descriptor::OneTexel && D.mode() < Descriptor::GatherRed)
      return std::nullopt;
    Request.Operation = D.mode() == Descriptor::OneTexel
                            ? TextureOperation::Fetch
                            : TextureOperation::Gather;
    Request.GatherChannel = D.mode() % 4;
    return Request;
  case Descriptor::Filtered:
    if (D.mode() < Descriptor::FromGradient)
      return std::nullopt;
    if (D.mode() == Descriptor::Bias || D.mode() == Descriptor::Computed)
      Request.Level = LODSource::Quad;
    return Request;
  default:
    return std::nullopt;
  }
}

static void readCoordinates(const TextureRequest &Request,
                            OperandReader &Operands, TextureLane &To) {
  Words Coordinates(Request.countCoordinates());
  for (auto [Axis, Coordinate] : enumerate(Coordinates))
    Coordinate = Axis < 2 ? Operands.source(Axis) : Operands.nextStaging();
  if (Request.Level != LODSource::Derivatives) {
    To.setCoordinates(Coordinates, Request.Shape,
                      Request.Operation == TextureOperation::Fetch);
    return;
  }
  for (auto [Axis, Coordinate] : enumerate(Coordinates)) {
    To.Right[Axis] = bit_cast<float>(Coordinate);
    To.Down[Axis] = Operands.nextFloat();
  }
}

/// \returns the upper half of the word, if there is one.
static uint16_t readLevel(TextureDescriptor D, OperandReader &Operands,
                          TextureLane &To) {
  bool IsFiltered = D.kind() == TextureDescriptor::Filtered;
  if (D.isGradient() || (IsFiltered && D.mode() >= TextureDescriptor::Zero))
    return 0;
  bool IsExplicit = IsFiltered && D.mode() == TextureDescriptor::Explicit;
  uint32_t Level = Operands.nextStaging(IsExplicit ? 0xffff : ~0u);
  To.LOD = fromFixedPoint(Level);
  if (IsFiltered && D.mode() == TextureDescriptor::FromGradient)
    To.Area = Footprint::decode(Level, Operands.nextStaging());
  return Level >> 16;
}

static void readIndices(TextureDescriptor D, OperandReader &Operands,
                        TextureLane &To) {
  To.Sampler = D.hasSeparateIndices() ? D.field(0, 4) : D.index();
  To.Texture = D.index();
  unsigned Mode = D.field(0, 2);
  if (!D.hasIndexMode() || Mode == TextureDescriptor::BothImmediate)
    return;
  if (Mode != TextureDescriptor::SamplerImmediate)
    To.Sampler = Operands.nextStaging();
  if (Mode != TextureDescriptor::TextureImmediate)
    To.Texture = Operands.nextStaging();
}

static TextureLane readLane(TextureDescriptor D, const TextureRequest &Request,
                            OperandReader Operands) {
  TextureLane To;
  readCoordinates(Request, Operands, To);
  uint16_t Upper = readLevel(D, Operands, To);
  To.MinimumLOD = fromFixedPoint(Upper);
  if (D.hasReference())
    To.Point.Reference = Operands.nextFloat();
  if (D.hasLayer())
    To.Point.Layer = Operands.nextStaging();
  if (Request.Operation == TextureOperation::Fetch &&
      Request.Shape == ImageShape::Cube)
    To.Point.Layer = 6 * To.Point.Layer + Upper;
  if (D.hasOffset()) {
    uint32_t Bytes = Operands.nextStaging();
    To.setOffsets(Bytes);
    To.Sample = Bytes >> 24;
  }
  readIndices(D, Operands, To);
  To.Defined = Operands.defined();
  return To;
}

Error ResourceUnit::runGeneralTexture(Message &M) {
  Expected<uint32_t> Bits = descriptorHandle(M, 2);
  if (!Bits)
    return Bits.takeError();
  TextureDescriptor D{*Bits};
  if (D.isDual())
    return runDualTexture(M, D.Bits);
  std::optional<TextureRequest> Request = decodeRequest(D);
  if (!Request)
    return broken(rule::Operand, "descriptor {0:x8} has no known meaning",
                  D.Bits);
  Request->Skip = modifier(M, OpName::skip);
  for (unsigned Lane : lanesOf(M.active()))
    Request->Lanes[Lane] = readLane(D, *Request, OperandReader(M, Lane));
  return sampleToResult(M, *Request);
}

/// A sample whose coordinates are all in sources.
static TextureRequest readShortRequest(Message &M, unsigned Texture,
                                       unsigned Sampler, bool Computed) {
  TextureRequest Request;
  bool IsCube = M.desc().Op == OpTEXS_CUBE;
  Request.Shape = IsCube ? ImageShape::Cube : ImageShape::Plane;
  Request.Level = Computed ? LODSource::Quad : LODSource::Explicit;
  Request.Skip = modifier(M, OpName::skip);
  for (unsigned Lane : lanesOf(M.active())) {
    TextureLane &To = Request.Lanes[Lane];
    OperandReader Operands(M, Lane);
    To.Texture = Texture;
    To.Sampler = Sampler;
    To.setCoordinates({Operands.source(0), Operands.source(1)},
                      ImageShape::Plane, false);
    if (IsCube)
      To.Point.Face =
          Operands.source(2, 0, 7u << CubeFaceShift) >> CubeFaceShift;
    To.Defined = Operands.defined();
  }
  return Request;
}

Error ResourceUnit::runShortTexture(Message &M) {
  TextureRequest Request = readShortRequest(
      M, modifier(M, OpName::texture_index), modifier(M, OpName::sampler_index),
      M.desc().Op == OpTEXS_CUBE || modifier(M, OpName::lod_mode));
  Request.Output = TextureOutput::of(floatResult(M));
  return sampleToResult(M, Request);
}

Error ResourceUnit::runDualTexture(Message &M, uint32_t Descriptor) {
  struct Layout {
    unsigned Sampler, Texture, Format, Mask;
  };
  constexpr Layout Halves[] = {{0, 4, 25, 28}, {6, 8, 18, 21}};
  TextureDescriptor D{Descriptor};
  for (auto [IsSecond, At] : enumerate(Halves)) {
    auto Output = decodeOutput(D.field(At.Format, 3), D.field(At.Mask, 4));
    if (!Output)
      return unsimulated();
    TextureRequest Request = readShortRequest(
        M, D.field(At.Texture, 2), D.field(At.Sampler, 2), hasQuads());
    Request.Output = *Output;
    if (!IsSecond) {
      if (Error E = sampleToResult(M, Request))
        return E;
      continue;
    }
    Expected<WarpWords> Registers = sample(M, Request);
    if (!Registers)
      return Registers.takeError();
    for (unsigned Lane : lanesOf(M.active()))
      for (auto [N, Value] : enumerate((*Registers)[Lane]))
        M.setRegister(D.field(12, 6) + N, Lane, Value);
  }
  return Error::success();
}

} // namespace mali::sim
