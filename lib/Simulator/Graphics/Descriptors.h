//===-- Descriptors.h - The descriptor tables -------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SIMULATOR_GRAPHICS_DESCRIPTORS_H
#define MALI_LIB_SIMULATOR_GRAPHICS_DESCRIPTORS_H

#include "mali/Simulator/Shader.h"

namespace mali::sim {

/// An image whose texels are in simulated memory.
struct BoundImage {
  const Image *Layout = nullptr;
  uint64_t Address = 0;
  llvm::ArrayRef<uint8_t> Texels;
};

/// Descriptors by the number that the code uses for them.
template <typename T> using HandleMap = std::map<uint32_t, T>;

struct Descriptors {
  CoreInfo Core;
  HandleMap<BoundImage> Textures;
  HandleMap<BoundImage> Images;
  HandleMap<Sampler> Samplers;

  /// Bifrost has one table for each kind, and so uses the index alone.
  uint32_t handle(uint32_t Table, uint32_t Index) const {
    return Core.isBifrost() ? Index : llvm::Mali::makeHandle(Table, Index);
  }
};

} // namespace mali::sim

#endif // MALI_LIB_SIMULATOR_GRAPHICS_DESCRIPTORS_H
