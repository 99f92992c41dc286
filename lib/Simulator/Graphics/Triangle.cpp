//===-- Triangle.cpp - Coverage and interpolation -------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Triangle.h"
#include <cmath>

using namespace llvm;

namespace mali::sim {

ArrayRef<ScreenPoint> samplePositions(unsigned Samples) {
  static constexpr ScreenPoint Two[] = {{0.75, 0.75}, {0.25, 0.25}};
  static constexpr ScreenPoint Four[] = {
      {0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
  static constexpr ScreenPoint Eight[] = {
      {0.5625, 0.3125}, {0.4375, 0.6875}, {0.8125, 0.5625}, {0.3125, 0.1875},
      {0.1875, 0.8125}, {0.0625, 0.4375}, {0.6875, 0.9375}, {0.9375, 0.0625}};
  switch (Samples) {
  case 1:
    return PixelCentre;
  case 2:
    return Two;
  case 4:
    return Four;
  case 8:
    return Eight;
  default:
    return {};
  }
}

/// Snapping makes the edge functions exact, so that neighbours leave no gap.
static double snap(float Coordinate) {
  return std::nearbyint(double(Coordinate) * 256) / 256;
}

std::optional<Triangle> Triangle::setUp(const std::array<Corner, 3> &Corners) {
  Triangle T;
  T.Corners = Corners;
  T.Lowest = {INFINITY, INFINITY};
  T.Highest = {-INFINITY, -INFINITY};
  std::array<ScreenPoint, 3> Points;
  unsigned BehindEye = 0;
  for (unsigned I = 0; I != 3; ++I) {
    for (float Coordinate : Corners[I])
      if (!std::isfinite(Coordinate))
        return std::nullopt;
    ScreenPoint P = Points[I] = {snap(Corners[I][0]), snap(Corners[I][1])};
    T.Lowest = {std::min(T.Lowest.X, P.X), std::min(T.Lowest.Y, P.Y)};
    T.Highest = {std::max(T.Highest.X, P.X), std::max(T.Highest.Y, P.Y)};
    BehindEye += Corners[I][3] <= 0;
  }
  for (unsigned I = 0; I != 3; ++I) {
    ScreenPoint A = Points[(I + 1) % 3], B = Points[(I + 2) % 3];
    T.Edges[I] = {A.Y - B.Y, B.X - A.X, A.X * B.Y - B.X * A.Y};
  }
  T.Area = T.Edges[0].at(Points[0]);
  if (T.Area == 0 || BehindEye == 3)
    return std::nullopt;
  T.FrontFacing = (T.Area < 0) != BehindEye % 2;
  if (BehindEye) {
    T.Lowest = {-INFINITY, -INFINITY};
    T.Highest = {INFINITY, INFINITY};
  }
  return T;
}

bool Triangle::covers(ScreenPoint Point) const {
  for (unsigned I = 0; I != 3; ++I) {
    // A point on an edge belongs to the triangle on its right, or below it.
    double Side = Edges[I].at(Point);
    if (Side == 0)
      Side = Edges[I].DX != 0 ? Edges[I].DX : Edges[I].DY;
    if (Side * Area * Corners[I][3] <= 0)
      return false;
  }
  return true;
}

Triangle::Weights Triangle::weights(ScreenPoint Point) const {
  double Sum = reciprocalW(Point) * Area;
  Weights Result;
  for (unsigned I = 0; I != 3; ++I)
    Result[I] = Edges[I].at(Point) * Corners[I][3] / Sum;
  return Result;
}

double Triangle::depth(ScreenPoint Point) const {
  double Sum = 0;
  for (unsigned I = 0; I != 3; ++I)
    Sum += Edges[I].at(Point) * Corners[I][2];
  return Sum / Area;
}

double Triangle::reciprocalW(ScreenPoint Point) const {
  double Sum = 0;
  for (unsigned I = 0; I != 3; ++I)
    Sum += Edges[I].at(Point) * Corners[I][3];
  return Sum / Area;
}

} // namespace mali::sim
