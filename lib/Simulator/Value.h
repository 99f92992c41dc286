//===-- Value.h - Values with undefined bits --------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SIMULATOR_VALUE_H
#define MALI_LIB_SIMULATOR_VALUE_H

#include "llvm/Support/MathExtras.h"
#include <cstdint>

namespace mali::sim {

/// Up to 64 bits, and which of them the hardware does not define. Those still
/// have some value, which moves carry along.
struct Value {
  uint64_t Bits = 0;
  uint64_t Undefined = 0;

  static Value undefined() { return {0xDEADBEEFDEADBEEF, ~uint64_t(0)}; }

  /// \p Bits, all of which are undefined if \p InDoubt.
  static Value unless(bool InDoubt, uint64_t Bits) {
    return {Bits, InDoubt ? ~uint64_t(0) : 0};
  }

  /// The bounds of what it could be, as an unsigned number.
  uint64_t least() const { return Bits & ~Undefined; }
  uint64_t most() const { return Bits | Undefined; }

  Value signExtend(unsigned Width) const {
    return {uint64_t(llvm::SignExtend64(Bits, Width)),
            uint64_t(llvm::SignExtend64(Undefined, Width))};
  }
  Value truncate(unsigned Width) const {
    auto Mask = llvm::maskTrailingOnes<uint64_t>(Width);
    return {Bits & Mask, Undefined & Mask};
  }

  /// This with the bits of \p Mask taken from \p Other.
  Value merge(Value Other, uint64_t Mask) const {
    return {(Bits & ~Mask) | (Other.Bits & Mask),
            (Undefined & ~Mask) | (Other.Undefined & Mask)};
  }

  Value operator~() const { return {~Bits, Undefined}; }
  Value operator<<(unsigned N) const { return {Bits << N, Undefined << N}; }
  Value operator>>(unsigned N) const { return {Bits >> N, Undefined >> N}; }
  Value operator^(Value Other) const {
    return {Bits ^ Other.Bits, Undefined | Other.Undefined};
  }
  Value operator&(Value Other) const {
    return {Bits & Other.Bits,
            (Undefined | Other.Undefined) & most() & Other.most()};
  }
  Value operator|(Value Other) const { return ~(~*this & ~Other); }
};

} // namespace mali::sim

#endif // MALI_LIB_SIMULATOR_VALUE_H
