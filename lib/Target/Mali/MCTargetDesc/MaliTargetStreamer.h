//===-- MaliTargetStreamer.h - Mali directives ------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_MCTARGETDESC_MALITARGETSTREAMER_H
#define LLVM_LIB_TARGET_MALI_MCTARGETDESC_MALITARGETSTREAMER_H

#include "llvm/MC/MCStreamer.h"

namespace llvm {

class formatted_raw_ostream;
class MCInstPrinter;

namespace Mali {

struct ObjectInfo;

class TargetStreamer : public MCTargetStreamer {
public:
  explicit TargetStreamer(MCStreamer &S) : MCTargetStreamer(S) {}

  /// Records what a driver needs to know. An object has at most one record.
  virtual void emitMetadata(const ObjectInfo &Info) {}

  /// Ends a program with at least \p MinZeros bytes of zeros, which instruction
  /// fetch may run into, and aligns what follows as a program.
  void emitProgramPadding(unsigned MinZeros = 16);
};

inline TargetStreamer &getTargetStreamer(MCStreamer &S) {
  return static_cast<TargetStreamer &>(*S.getTargetStreamer());
}

MCTargetStreamer *createAsmTargetStreamer(MCStreamer &S,
                                          formatted_raw_ostream &OS,
                                          MCInstPrinter *Printer);
MCTargetStreamer *createObjectTargetStreamer(MCStreamer &S,
                                             const MCSubtargetInfo &STI);
MCTargetStreamer *createNullTargetStreamer(MCStreamer &S);

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_MCTARGETDESC_MALITARGETSTREAMER_H
