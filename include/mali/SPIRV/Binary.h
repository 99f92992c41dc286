//===-- Binary.h - The words of a SPIR-V module -----------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Byte order, the split into instructions, and the checks that a module passes
// before anything interprets it.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_SPIRV_BINARY_H
#define MALI_SPIRV_BINARY_H

#include "mali/SPIRV/Reader.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <vector>

namespace mali::spirv {

using Id = uint32_t;

inline constexpr unsigned HeaderWords = 5;

/// A view of one instruction. Operands are numbered from 0 and include the
/// result type and the result. One that is absent reads as 0, which is no id.
class Inst {
public:
  Inst() = default;
  explicit Inst(const uint32_t *Words) : Words(Words) {}

  explicit operator bool() const { return Words; }
  spv::Op opcode() const {
    return Words ? spv::Op(*Words & spv::OpCodeMask) : spv::OpNop;
  }
  unsigned size() const {
    return Words ? (*Words >> spv::WordCountShift) - 1 : 0;
  }
  uint32_t operator[](unsigned Operand) const {
    return Operand < size() ? Words[Operand + 1] : 0;
  }
  /// The operands from \p First on.
  llvm::ArrayRef<uint32_t> from(unsigned First) const {
    if (First >= size())
      return {};
    return {Words + 1 + First, size() - First};
  }
  /// The string that starts at operand \p First.
  std::string string(unsigned First) const;
  /// The id that this instruction defines, or 0.
  Id result() const;
  /// The type of the result, or 0.
  Id resultType() const;
  /// The opcode's name, such as "OpFAdd".
  std::string name() const;

private:
  const uint32_t *Words = nullptr;
};

/// A module in host byte order.
class Binary {
public:
  /// Splits \p Bytes into instructions. Refuses a module that is cut short or
  /// exceeds \p Limit.
  static llvm::Expected<Binary> decode(llvm::StringRef Bytes,
                                       const Limits &Limit);

  /// Refuses a shader with a stage or a capability that Mali does not have.
  llvm::Error checkCapabilities() const;
  /// Refuses a capability for which the validator would call a module invalid.
  llvm::Error checkCapabilitiesAreKnown() const;
  /// Runs the validator of SPIRV-Tools.
  llvm::Error validate() const;

  /// The number that Khronos gave to the tool that made the module.
  uint32_t generator() const { return Words[2] >> 16; }
  Id bound() const { return Words[3]; }
  llvm::ArrayRef<Inst> instructions() const { return Instructions; }

  llvm::ArrayRef<uint32_t> header() const {
    return llvm::ArrayRef(Words).take_front(HeaderWords);
  }

  Binary(Binary &&) = default;

private:
  Binary() = default;
  llvm::Error split();
  llvm::Error checkNesting(uint32_t Limit) const;
  std::vector<uint32_t> wordsToValidate() const;

  std::vector<uint32_t> Words;
  std::vector<Inst> Instructions;
};

/// Builds a changed copy of a module.
struct Writer {
  explicit Writer(const Binary &Original) : Words(Original.header()) {}

  void add(spv::Op Opcode, llvm::ArrayRef<uint32_t> Operands);
  /// Adds an instruction whose operands are an id and a string.
  void addText(spv::Op Opcode, Id Target, llvm::StringRef Text);
  std::string bytes() const;

  std::vector<uint32_t> Words;
};

/// Looks only at the start of \p Bytes, which may be anything.
bool declaresCapability(llvm::StringRef Bytes, spv::Capability Wanted);

bool isSupportedStage(uint32_t Model);
llvm::Error refuseStage(Inst EntryPoint);

/// The specification's name, for messages.
std::string getName(spv::BuiltIn Value);

inline llvm::Error makeError(const llvm::Twine &Message) {
  return llvm::createStringError(Message);
}

} // namespace mali::spirv

#endif // MALI_SPIRV_BINARY_H
