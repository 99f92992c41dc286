//===-- BifrostClauseRules.h - What a clause may hold -----------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The rules of tuples and clauses. The clause scheduler asks the small queries
// while it builds a clause. The assembler, and code generation as a last check,
// put a finished clause through layOutClause and checkClause, which apply the
// same queries and name the rule that is broken.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_MCTARGETDESC_BIFROSTCLAUSERULES_H
#define LLVM_LIB_TARGET_MALI_MCTARGETDESC_BIFROSTCLAUSERULES_H

#include "MCTargetDesc/BifrostClause.h"

namespace llvm::Mali::Bifrost {

//===----------------------------------------------------------------------===//
// Queries
//===----------------------------------------------------------------------===//

/// The registers that a tuple can read when the one before writes \p Writes.
constexpr unsigned getMaxPortReads(unsigned Writes) {
  return Writes == 2 ? 2 : 3;
}

/// The registers that the final tuple can write.
constexpr unsigned MaxFinalWrites = 1;

/// Whether it takes the one place that a clause has for a message.
inline bool takesMessagePlace(const InstrDesc &Desc) {
  return Desc.isMessage() || Desc.Op == OpDISCARD;
}

/// Whether the source at \p Position of \p Inst may read the FMA result of its
/// own tuple.
bool canReadStage(const MCInst &Inst, unsigned Position);

/// The one 64-bit value that a tuple reads beside its registers. The add
/// functions fail, and change nothing, if there is no room.
class FAUUse {
public:
  /// Stands among the literals for a PC-relative address.
  static constexpr uint64_t Relative = uint64_t(1) << 32;

  bool addSlot(uint8_t FAU);
  bool addLiteral(uint64_t Value);
  bool add(const FAUUse &Other);

  std::optional<uint8_t> slot() const { return Slot; }
  /// In rising order.
  ArrayRef<uint64_t> literals() const { return {Literals, NumLiterals}; }

private:
  uint64_t Literals[2] = {};
  uint8_t NumLiterals = 0;
  std::optional<uint8_t> Slot;
};

/// Whether one clause can hold the literals of all its \p Tuples.
bool canEmbedConstants(ArrayRef<FAUUse> Tuples);

//===----------------------------------------------------------------------===//
// Finished clauses
//===----------------------------------------------------------------------===//

enum class Rule {
#define BIFROST_RULE(Name, Text) Name,
#include "MCTargetDesc/BifrostClauseRules.def"
};

struct Violation {
  Rule Broken;
  /// The instruction at fault, or null for the header.
  const TupleInst *Culprit = nullptr;

  StringRef describe() const;
};

/// The parts of a layout that are given rather than chosen.
struct LayoutHints {
  bool Constants = false;
  /// Bit N is for tuple N.
  uint8_t FAU = 0;
  uint8_t Ports = 0;
};

/// Chooses the ports, FAU indices and constants that serve the operands of
/// \p C, and every selector that is NoSelector. It can then be encoded.
std::optional<Violation> layOutClause(Clause &C, LayoutHints Hints = {});

/// Whether the hardware can run a clause that has been laid out. Rules that
/// span clauses or depend on the shader stage are not covered.
std::optional<Violation> checkClause(const Clause &C,
                                     const MCSubtargetInfo &STI);

} // namespace llvm::Mali::Bifrost

#endif // LLVM_LIB_TARGET_MALI_MCTARGETDESC_BIFROSTCLAUSERULES_H
