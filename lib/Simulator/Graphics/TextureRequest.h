//===-- TextureRequest.h - One texture operation ----------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every texture instruction of either ISA, and a preloaded message, is decoded
// into one of these.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SIMULATOR_GRAPHICS_TEXTUREREQUEST_H
#define MALI_LIB_SIMULATOR_GRAPHICS_TEXTUREREQUEST_H

#include "Conversion.h"
#include "Descriptors.h"
#include "TextureUnit.h"

namespace mali::sim {

enum class TextureOperation : uint8_t { Sample, Fetch, Gather, Gradient };

enum class LODSource : uint8_t {
  Explicit,
  /// The coordinates in the other lanes of the quad.
  Quad,
  Derivatives,
};

/// A cube's face lies in the top three bits of a word.
inline constexpr unsigned CubeFaceShift = 29;

/// What one lane asks for.
struct TextureLane {
  uint32_t Texture = 0;
  uint32_t Sampler = 0;
  /// A fetch has whole numbers here.
  TexturePoint Point;
  /// The level of a fetch, an explicit LOD, or a bias.
  double LOD = 0;
  double MinimumLOD = 0;
  /// From a gradient descriptor, which then stands for LOD.
  std::optional<Footprint> Area;
  uint32_t Sample = 0;
  Vector3 Right = {}, Down = {};
  /// False if an operand was undefined, as the result then is.
  bool Defined = true;

  /// Takes the coordinate words, which for a cube also hold the face.
  void setCoordinates(llvm::ArrayRef<uint32_t> Coordinates, ImageShape Shape,
                      bool Integer);
  /// Takes three signed bytes.
  void setOffsets(uint32_t Bytes);
};

/// The form in which results reach registers.
struct TextureOutput {
  unsigned Mask = 0xf;
  bool Half = false;
  /// Absent where the texture's own type decides.
  std::optional<RegisterFormat> Type;
  /// Whether channels move down over those that the mask leaves out.
  bool Packed = false;

  static TextureOutput of(RegisterFormat Type, unsigned Mask = 0xf) {
    return {Mask, formatOf(Type).Bits == 16, Type, false};
  }
};

using LaneWords = llvm::SmallVector<Word, 4>;
using WarpWords = std::array<LaneWords, MaxLanes>;

struct TextureRequest {
  TextureOperation Operation = TextureOperation::Sample;
  LODSource Level = LODSource::Explicit;
  ImageShape Shape = ImageShape::Plane;
  unsigned GatherChannel = 0;
  bool ClampGradient = true;
  /// Helper lanes get no result.
  bool Skip = false;
  TextureOutput Output;
  std::array<TextureLane, MaxLanes> Lanes;

  unsigned countCoordinates() const;
};

struct TextureResult {
  WarpWords Registers;
  /// A level of detail mattered, but part of a quad was not there.
  bool LackedNeighbours = false;
};

llvm::Expected<TextureResult> runTexture(const TextureRequest &Request,
                                         const Descriptors &Tables,
                                         LaneMask Active, LaneMask Helpers);

inline llvm::SmallVector<unsigned, MaxLanes> lanesOf(LaneMask Mask) {
  llvm::SmallVector<unsigned, MaxLanes> Lanes;
  for (; Mask; Mask &= Mask - 1)
    Lanes.push_back(llvm::countr_zero(Mask));
  return Lanes;
}

} // namespace mali::sim

#endif // MALI_LIB_SIMULATOR_GRAPHICS_TEXTUREREQUEST_H
