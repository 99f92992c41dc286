//===-- Floats.cpp - Half and single precision ----------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Floats.h"
#include "Utils/MaliInstrDesc.h"
#include "llvm/ADT/bit.h"
#include <cmath>

using namespace llvm;
using namespace mali;

namespace {
struct FloatFormat {
  int FractionBits;
  /// The exponent of the least normal number.
  int MinExponent;
  uint32_t Infinity;
};
} // namespace

static FloatFormat getFormat(unsigned Width) {
  return Width == 16 ? FloatFormat{10, -14, 0x7C00}
                     : FloatFormat{23, -126, 0x7F800000};
}

double sim::largestFinite(unsigned Width) {
  return Width == 16 ? 65504.0 : 0x1.FFFFFEp127;
}

double sim::flushSubnormal(double Value, unsigned Width) {
  double LeastNormal = Width == 16 ? 0x1p-14 : 0x1p-126;
  return std::fabs(Value) < LeastNormal ? std::copysign(0.0, Value) : Value;
}

double sim::decodeFloat(uint64_t Bits, unsigned Width) {
  if (Width == 32)
    return bit_cast<float>(uint32_t(Bits));
  unsigned Exponent = Bits >> 10 & 31, Fraction = Bits & 1023;
  double Magnitude = Fraction * 0x1p-24;
  if (Exponent == 31)
    Magnitude = Fraction ? NAN : INFINITY;
  else if (Exponent)
    Magnitude = (1024 + Fraction) * 0x1p-25 * (1 << Exponent);
  return std::copysign(Magnitude, Bits & 0x8000 ? -1.0 : 1.0);
}

double sim::roundToIntegral(double Value, unsigned Round) {
  switch (Round) {
  case Mali::RoundRTP:
    return std::ceil(Value);
  case Mali::RoundRTN:
    return std::floor(Value);
  case Mali::RoundRTZ:
    return std::trunc(Value);
  case Mali::RoundRTNA:
    return std::round(Value);
  case Mali::RoundRTO: {
    double Whole = std::trunc(Value);
    bool Keep = Whole == Value || std::fmod(Whole, 2) != 0;
    return Keep ? Whole : Whole + std::copysign(1.0, Value);
  }
  default:
    return std::nearbyint(Value);
  }
}

static bool overflowsToInfinity(bool Negative, unsigned Round) {
  return Round == Mali::RoundRTE || Round == Mali::RoundRTNA ||
         Round == (Negative ? Mali::RoundRTN : Mali::RoundRTP);
}

uint32_t sim::encodeFloat(double Value, unsigned Width, unsigned Round) {
  FloatFormat Format = getFormat(Width);
  if (std::isnan(Value))
    return Format.Infinity | 1 << (Format.FractionBits - 1);
  if (Width == 32 && Round == Mali::RoundRTE &&
      std::fabs(Value) <= largestFinite(32))
    return bit_cast<uint32_t>(float(Value));

  bool Negative = std::signbit(Value);
  uint32_t Sign = uint32_t(Negative) << (Width - 1);
  if (std::isinf(Value))
    return Sign | Format.Infinity;

  // Count units in the last place. A carry out of the fraction then lands in
  // the exponent field by itself.
  int Exponent = std::max(std::ilogb(Value), Format.MinExponent);
  double Units = std::fabs(roundToIntegral(
      std::ldexp(Value, Format.FractionBits - Exponent), Round));
  uint64_t Bits =
      (uint64_t(Exponent - Format.MinExponent) << Format.FractionBits) +
      uint64_t(Units);
  if (Bits >= Format.Infinity)
    Bits = Format.Infinity - !overflowsToInfinity(Negative, Round);
  return Sign | Bits;
}

double sim::addExactly(double A, double B, unsigned Round) {
  double Sum = A + B;
  if (Sum == 0)
    return Round == Mali::RoundRTN ? -(-A - B) : Sum;
  if (!std::isfinite(Sum))
    return Sum;

  // Knuth's two-sum gives what the addition lost.
  double PartOfB = Sum - A;
  double Lost = (A - (Sum - PartOfB)) + (B - PartOfB);
  auto Bits = bit_cast<uint64_t>(Sum);
  if (Lost == 0 || (Bits & 1))
    return Sum;
  return bit_cast<double>((Lost < 0) == (Sum < 0) ? Bits + 1 : Bits - 1);
}
