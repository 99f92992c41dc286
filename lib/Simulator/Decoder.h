//===-- Decoder.h - From bytes to packets -----------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SIMULATOR_DECODER_H
#define MALI_LIB_SIMULATOR_DECODER_H

#include "Instruction.h"
#include "mali/Simulator/Machine.h"

namespace mali::sim {

class Core;

class Decoder {
public:
  Decoder(const Core &TheCore, const Program &Prog)
      : TheCore(TheCore), Prog(Prog) {}

  const Core &TheCore;
  const Program &Prog;

  /// Each fills in \p P, whose address is that of the first of \p Bytes.
  void decodeBifrost(llvm::ArrayRef<uint8_t> Bytes, Packet &P) const;
  void decodeValhall(llvm::ArrayRef<uint8_t> Bytes, Packet &P) const;

  /// Adds \p Inst to \p P, with all that means the same in both ISAs.
  Instruction &append(Packet &P, const llvm::MCInst &Inst) const;

  /// Where the value of a source operand comes from.
  Source readOperand(const llvm::MCOperand &Operand, const Packet &P) const;

  /// Makes the last instruction of \p P its branch.
  static void setExit(Packet &P, const Source &Target);
  /// \p Code is an Atom1 value if \p ImpliesOne, and else an Atom value.
  static void setAtomic(Instruction &I, unsigned Code, bool ImpliesOne);
  static uint32_t getWriteMask(unsigned Write);
  static uint64_t getSegmentBase(unsigned Segment);

private:
  Value readUniform(unsigned Word) const;
  void readSpecial(llvm::MCRegister Slot, const Packet &P, Source &S) const;
};

} // namespace mali::sim

#endif // MALI_LIB_SIMULATOR_DECODER_H
