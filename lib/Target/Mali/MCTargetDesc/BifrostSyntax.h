//===-- BifrostSyntax.h - Words of Bifrost assembly -------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Spellings that the printer and the parser share. Each list is indexed by the
// value that it spells; a value with an empty name is not written.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_MCTARGETDESC_BIFROSTSYNTAX_H
#define LLVM_LIB_TARGET_MALI_MCTARGETDESC_BIFROSTSYNTAX_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace llvm::Mali::Bifrost {

inline constexpr StringLiteral FlowNames[] = {
    "eos",         "nbb br_pc", "nbb r_uncond", "nbb",
    "bb r_uncond", "bb",        "we r_uncond",  "we"};
inline constexpr StringLiteral FlushNames[] = {"", "ftz_dx11", "ftz_hsa",
                                               "ftz_au"};
inline constexpr StringLiteral ExceptionNames[] = {"", "fpe_ts", "fpe_pd",
                                                   "fpe_psqr"};
inline constexpr StringLiteral MessageNames[] = {
    "",        "vary",  "attr", "tex", "vartex",    "load",  "store", "atomic",
    "barrier", "blend", "tile", "",    "z_stencil", "atest", "job",   "64"};

/// The FAU indices below the constants.
inline constexpr StringLiteral SpecialNames[] = {"#0",
                                                 "lane_id",
                                                 "warp_id",
                                                 "core_id",
                                                 "framebuffer_size",
                                                 "atest_datum",
                                                 "sample",
                                                 "",
                                                 "blend_descriptor_0",
                                                 "blend_descriptor_1",
                                                 "blend_descriptor_2",
                                                 "blend_descriptor_3",
                                                 "blend_descriptor_4",
                                                 "blend_descriptor_5",
                                                 "blend_descriptor_6",
                                                 "blend_descriptor_7"};

/// The number that follows \p Prefix in \p Word, if that is all of it.
inline std::optional<unsigned> getNumberAfter(StringRef Prefix,
                                              StringRef Word) {
  unsigned Number;
  if (!Word.consume_front(Prefix) || Word.getAsInteger(10, Number))
    return std::nullopt;
  return Number;
}

/// Whether a source that starts with \p Word is not a symbol. Symbols with such
/// names go in quotes.
inline bool isOperandName(StringRef Word) {
  StringRef Stem = Word.split('.').first;
  return !Stem.empty() &&
         (is_contained({"t", "t0", "t1", "fau"}, Stem) ||
          is_contained(SpecialNames, Stem) || getNumberAfter("r", Stem) ||
          getNumberAfter("u", Stem));
}

/// The label that the disassembler gives the clause at \p Address.
inline std::string getClauseLabel(uint64_t Address) {
  return "clause_" + std::to_string(Address / 16);
}

} // namespace llvm::Mali::Bifrost

#endif // LLVM_LIB_TARGET_MALI_MCTARGETDESC_BIFROSTSYNTAX_H
