//===-- Floats.h - Half and single precision --------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every operation is worked out in host doubles and then rounded once. A
// double that is rounded to odd keeps enough to round again in any mode.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SIMULATOR_FLOATS_H
#define MALI_LIB_SIMULATOR_FLOATS_H

#include <cstdint>

namespace mali::sim {

/// The controls of a Bifrost clause header or a Valhall program descriptor.
struct FloatMode {
  enum FlushMode : uint8_t { Keep, FlushSingle, FlushAll };
  FlushMode Flush = Keep;
  bool SuppressInf = false;
  bool SuppressNaN = false;

  bool flushes(unsigned Width) const {
    return Flush == FlushAll || (Flush == FlushSingle && Width == 32);
  }
};

/// The value of a float of 16 or 32 bits.
double decodeFloat(uint64_t Bits, unsigned Width);

/// \p Value in \p Width bits, in one of the Mali::Round modes. Every NaN
/// becomes the same one, since the hardware promises no payload.
uint32_t encodeFloat(double Value, unsigned Width, unsigned Round);

double roundToIntegral(double Value, unsigned Round);

/// A + B, rounded to odd. \p Round only decides the sign of an exact zero.
double addExactly(double A, double B, unsigned Round);

/// \p Value, or a zero of its sign if it is subnormal in \p Width bits.
double flushSubnormal(double Value, unsigned Width);

double largestFinite(unsigned Width);

} // namespace mali::sim

#endif // MALI_LIB_SIMULATOR_FLOATS_H
