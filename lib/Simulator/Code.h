//===-- Code.h - A decoded program ------------------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SIMULATOR_CODE_H
#define MALI_LIB_SIMULATOR_CODE_H

#include "Instruction.h"
#include "mali/Simulator/Machine.h"

namespace mali::sim {

class Core;

/// The packets of a program and of its blend shaders, in address order.
class Code {
public:
  Code(const Core &TheCore, const Program &Prog, Memory &Mem);

  /// The packet that starts at \p Address, or null.
  const Packet *find(uint64_t Address) const;

  size_t size() const { return Packets.size(); }
  size_t indexOf(const Packet &P) const { return &P - Packets.data(); }
  const Packet &operator[](size_t Index) const { return Packets[Index]; }

private:
  std::vector<Packet> Packets;
};

} // namespace mali::sim

#endif // MALI_LIB_SIMULATOR_CODE_H
