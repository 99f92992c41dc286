//===-- Memory.h - Simulated GPU memory -------------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The 64-bit address space that programs, buffers and images share.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_SIMULATOR_MEMORY_H
#define MALI_SIMULATOR_MEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace mali::sim {

/// Mapped regions, with a fault for every other address. Addresses from 2^56
/// up belong to the machine, which keeps local memory there.
class Memory {
public:
  struct Region {
    uint64_t Address = 0;
    std::vector<uint8_t> Bytes;
    /// What diagnostics call it.
    std::string Name;
    bool Writable = false;

    bool contains(uint64_t First, uint64_t Size) const {
      return First >= Address && Size <= Bytes.size() &&
             First - Address <= Bytes.size() - Size;
    }
  };

  /// Fails if the region would overlap another or leave the address space.
  llvm::Error map(uint64_t Address, std::vector<uint8_t> Bytes,
                  llvm::StringRef Name, bool Writable);

  /// Maps \p Bytes at a page-aligned address above 4 GiB, far from the rest.
  uint64_t allocate(std::vector<uint8_t> Bytes, llvm::StringRef Name,
                    bool Writable);

  /// The last region that starts at or below \p Address, or null.
  Region *findRegion(uint64_t Address);

  /// The bytes at \p Address, or none unless one region holds them all.
  llvm::MutableArrayRef<uint8_t> bytes(uint64_t Address, uint64_t Size);

private:
  std::map<uint64_t, Region> Regions;
};

} // namespace mali::sim

#endif // MALI_SIMULATOR_MEMORY_H
