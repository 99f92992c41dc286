//===-- Triangle.h - Coverage and interpolation -----------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SIMULATOR_GRAPHICS_TRIANGLE_H
#define MALI_LIB_SIMULATOR_GRAPHICS_TRIANGLE_H

#include "llvm/ADT/ArrayRef.h"
#include <array>
#include <cstdint>
#include <optional>

namespace mali::sim {

/// A place in the framebuffer, or within a pixel, from the top left corner.
struct ScreenPoint {
  double X = 0, Y = 0;

  ScreenPoint operator+(ScreenPoint Other) const {
    return {X + Other.X, Y + Other.Y};
  }
};

inline constexpr ScreenPoint PixelCentre = {0.5, 0.5};

/// The standard pattern; empty for a count that has none.
llvm::ArrayRef<ScreenPoint> samplePositions(unsigned Samples);

/// A triangle as the vertex shader stored it. It is not clipped: a point is
/// inside when its three perspective weights are positive, which also holds
/// for what is visible of a triangle that reaches behind the eye.
class Triangle {
public:
  /// Window x, y and z, and 1/w.
  using Corner = std::array<float, 4>;
  using Weights = std::array<double, 3>;

  /// \returns nothing if the triangle has no area or is not finite.
  static std::optional<Triangle> setUp(const std::array<Corner, 3> &Corners);

  /// True if the corners run counter-clockwise on the screen.
  bool isFrontFacing() const { return FrontFacing; }
  /// Corners of a box around all that the triangle covers.
  ScreenPoint topLeft() const { return Lowest; }
  ScreenPoint bottomRight() const { return Highest; }

  bool covers(ScreenPoint Point) const;
  /// Perspective-correct weights of the corners, which sum to one.
  Weights weights(ScreenPoint Point) const;
  double depth(ScreenPoint Point) const;
  double reciprocalW(ScreenPoint Point) const;

private:
  /// Twice the area between a point and the edge opposite a corner.
  struct Edge {
    double DX, DY, Constant;

    double at(ScreenPoint P) const { return DX * P.X + DY * P.Y + Constant; }
  };

  std::array<Corner, 3> Corners;
  std::array<Edge, 3> Edges;
  double Area;
  bool FrontFacing;
  ScreenPoint Lowest, Highest;
};

} // namespace mali::sim

#endif // MALI_LIB_SIMULATOR_GRAPHICS_TRIANGLE_H
