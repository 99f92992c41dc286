//===-- MaliTargetStreamer.cpp - Mali directives --------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliTargetStreamer.h"
#include "MaliMCTargetDesc.h"
#include "Utils/MaliMetadata.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCELFStreamer.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/Support/FormattedStream.h"

using namespace llvm;
using namespace llvm::Mali;

void TargetStreamer::emitProgramPadding(unsigned MinZeros) {
  Streamer.emitZeros(MinZeros);
  Streamer.emitValueToAlignment(Align(ProgramAlignment));
}

namespace {

class AsmTargetStreamer final : public TargetStreamer {
public:
  AsmTargetStreamer(MCStreamer &S, formatted_raw_ostream &OS)
      : TargetStreamer(S), OS(OS) {}

  void emitMetadata(const ObjectInfo &Info) override {
    OS << '\t' << MetadataBeginDirective << '\n';
    printObjectInfo(OS, Info);
    OS << '\t' << MetadataEndDirective << '\n';
  }

private:
  formatted_raw_ostream &OS;
};

class ELFTargetStreamer final : public TargetStreamer {
public:
  ELFTargetStreamer(MCStreamer &S, const MCSubtargetInfo &STI)
      : TargetStreamer(S), Arch(getCore(STI).Arch) {}

  void emitMetadata(const ObjectInfo &Info) override;

  // The header says which instruction set the object holds, note or no note.
  void finish() override {
    static_cast<MCELFStreamer &>(Streamer).getWriter().setELFHeaderEFlags(Arch);
  }

private:
  unsigned Arch;
};

} // namespace

void ELFTargetStreamer::emitMetadata(const ObjectInfo &Info) {
  constexpr Align NoteAlign = Align::Constant<4>();
  std::string Descriptor = encodeObjectInfo(Info);
  Streamer.pushSection();
  Streamer.switchSection(
      getContext().getELFSection(NoteSection, ELF::SHT_NOTE, /*Flags=*/0));
  Streamer.emitInt32(NoteOwner.size() + 1);
  Streamer.emitInt32(Descriptor.size());
  Streamer.emitInt32(NoteType);
  Streamer.emitBytes(NoteOwner);
  Streamer.emitInt8(0);
  Streamer.emitValueToAlignment(NoteAlign);
  Streamer.emitBytes(Descriptor);
  Streamer.emitValueToAlignment(NoteAlign);
  Streamer.popSection();
}

MCTargetStreamer *Mali::createAsmTargetStreamer(MCStreamer &S,
                                                formatted_raw_ostream &OS,
                                                MCInstPrinter *) {
  return new AsmTargetStreamer(S, OS);
}

MCTargetStreamer *Mali::createObjectTargetStreamer(MCStreamer &S,
                                                   const MCSubtargetInfo &STI) {
  return new ELFTargetStreamer(S, STI);
}

MCTargetStreamer *Mali::createNullTargetStreamer(MCStreamer &S) {
  return new TargetStreamer(S);
}
