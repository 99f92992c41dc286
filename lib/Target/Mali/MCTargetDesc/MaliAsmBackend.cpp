//===-- MaliAsmBackend.cpp - Fixups and ELF objects -----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliFixupKinds.h"
#include "MaliMCTargetDesc.h"
#include "Utils/MaliMetadata.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/MC/MCValue.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::Mali;

namespace {

class MaliELFObjectWriter final : public MCELFObjectTargetWriter {
public:
  MaliELFObjectWriter()
      : MCELFObjectTargetWriter(/*Is64Bit=*/true, ELF::ELFOSABI_NONE,
                                ELFMachine, /*HasRelocationAddend=*/true) {}

  unsigned getRelocType(const MCFixup &, const MCValue &, bool) const override {
    llvm_unreachable("no relocation is ever recorded");
  }
};

class MaliAsmBackend final : public MCAsmBackend {
public:
  MaliAsmBackend() : MCAsmBackend(endianness::little) {}

  std::unique_ptr<MCObjectTargetWriter>
  createObjectTargetWriter() const override {
    return std::make_unique<MaliELFObjectWriter>();
  }

  MCFixupKindInfo getFixupKindInfo(MCFixupKind Kind) const override;
  std::optional<bool> evaluateFixup(const MCFragment &F, MCFixup &Fixup,
                                    MCValue &Target, uint64_t &Value) override;
  void applyFixup(const MCFragment &F, const MCFixup &Fixup,
                  const MCValue &Target, uint8_t *Data, uint64_t Value,
                  bool IsResolved) override;

  // Padding is never run, and both instruction sets expect it to be zero.
  bool writeNopData(raw_ostream &OS, uint64_t Count,
                    const MCSubtargetInfo *) const override {
    OS.write_zeros(Count);
    return true;
  }

private:
  uint64_t getFieldValue(const MCFixup &Fixup, int64_t Value) const;
};

} // namespace

MCFixupKindInfo MaliAsmBackend::getFixupKindInfo(MCFixupKind Kind) const {
  static const MCFixupKindInfo Infos[] = {
      // Name, first bit, bits, flags.
      {"fixup_valhall_branch", 8, 27, 0},
      {"fixup_valhall_pcrel32", 8, 32, 0},
      {"fixup_bifrost_offset28", 4, 28, 0},
  };
  static_assert(std::size(Infos) == LastFixupKind - FirstTargetFixupKind + 1);
  if (Kind < FirstTargetFixupKind)
    return MCAsmBackend::getFixupKindInfo(Kind);
  return Infos[Kind - FirstTargetFixupKind];
}

// With no linker, even a global symbol stays where it is.
std::optional<bool> MaliAsmBackend::evaluateFixup(const MCFragment &F,
                                                  MCFixup &Fixup,
                                                  MCValue &Target,
                                                  uint64_t &Value) {
  const MCSymbol *Symbol = Target.getAddSym();
  if (!Symbol || Target.getSubSym() || !Symbol->isInSection())
    return std::nullopt;
  // Debug information takes each section to start at zero.
  bool IsLoaded = static_cast<const MCSectionELF *>(F.getParent())->getFlags() &
                  ELF::SHF_ALLOC;
  if (Fixup.isPCRel() ? &Symbol->getSection() != F.getParent() : IsLoaded)
    return std::nullopt;
  Value = Asm->getSymbolOffset(*Symbol) + Target.getConstant();
  if (Fixup.isPCRel())
    Value -= Asm->getFragmentOffset(F) + Fixup.getOffset();
  return true;
}

uint64_t MaliAsmBackend::getFieldValue(const MCFixup &Fixup,
                                       int64_t Value) const {
  constexpr int64_t WordBytes = 8;
  unsigned Bits = getFixupKindInfo(Fixup.getKind()).TargetSize;
  if (Fixup.getKind() == fixup_valhall_branch) {
    if (Value % WordBytes)
      getContext().reportError(Fixup.getLoc(),
                               "the branch target is not an instruction");
    Value = Value / WordBytes - 1;
  } else if (Fixup.getKind() == fixup_valhall_pcrel32) {
    Value -= WordBytes;
  }
  if (!isIntN(Bits, Value) && (Fixup.isPCRel() || !isUIntN(Bits, Value)))
    getContext().reportError(Fixup.getLoc(), "the value does not fit in " +
                                                 Twine(Bits) + " bits");
  return Value & maskTrailingOnes<uint64_t>(Bits);
}

void MaliAsmBackend::applyFixup(const MCFragment &, const MCFixup &Fixup,
                                const MCValue &Target, uint8_t *Data,
                                uint64_t Value, bool IsResolved) {
  if (!IsResolved) {
    const MCSymbol *Symbol = Target.getAddSym();
    if (Symbol && Symbol->isUndefined())
      getContext().reportError(Fixup.getLoc(),
                               "undefined symbol '" + Symbol->getName() + "'");
    else
      getContext().reportError(Fixup.getLoc(),
                               "this address needs a relocation, and Mali "
                               "objects have none");
    return;
  }
  MCFixupKindInfo Info = getFixupKindInfo(Fixup.getKind());
  uint64_t Field = getFieldValue(Fixup, Value) << Info.TargetOffset;
  for (unsigned I = 0; I * 8 < Info.TargetOffset + Info.TargetSize; ++I)
    Data[I] |= Field >> (I * 8);
}

MCAsmBackend *Mali::createAsmBackend(const Target &, const MCSubtargetInfo &,
                                     const MCRegisterInfo &,
                                     const MCTargetOptions &) {
  return new MaliAsmBackend();
}
