//===-- BifrostAsmParser.h - Parse Bifrost clauses --------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_ASMPARSER_BIFROSTASMPARSER_H
#define LLVM_LIB_TARGET_MALI_ASMPARSER_BIFROSTASMPARSER_H

#include "llvm/Support/SMLoc.h"

namespace llvm {

class MCAsmParser;
class MCInst;
class MCSubtargetInfo;

namespace Mali::Bifrost {

/// Parses all the lines of a clause into a bundle, once the `ds` at \p NameLoc
/// has been consumed. Returns true after reporting an error.
bool parseClause(MCAsmParser &Parser, const MCSubtargetInfo &STI, SMLoc NameLoc,
                 MCInst &Bundle);

} // namespace Mali::Bifrost
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_ASMPARSER_BIFROSTASMPARSER_H
