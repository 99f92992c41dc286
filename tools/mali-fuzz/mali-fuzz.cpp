//===-- mali-fuzz.cpp - libFuzzer targets for the parsers -----------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// mali-fuzz --parser=NAME [--core=CORE] [--object=FILE] [libFuzzer's arguments]
//
// A parser may reject its input, but must not crash, hang or leak on it. The
// object is what kernel jobs launch.
//
//===----------------------------------------------------------------------===//

#include "TargetInfo/MaliCores.h"
#include "TargetInfo/MaliTargetInfo.h"
#include "Utils/MaliMetadata.h"
#include "Utils/MaliObject.h"
#include "mali/SPIRV/Reader.h"
#include "mali/Simulator/Job.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace {

/// The MC layer of one core.
struct Machine {
  explicit Machine(StringRef Core)
      : Registers(Mali.createMCRegInfo(TT)),
        Syntax(Mali.createMCAsmInfo(*Registers, TT, Options)),
        Instructions(Mali.createMCInstrInfo()),
        Subtarget(Mali.createMCSubtargetInfo(TT, Core, "")) {}

  const Target &Mali = getTheMaliTarget();
  Triple TT{"mali-unknown-unknown"};
  MCTargetOptions Options;
  std::unique_ptr<MCRegisterInfo> Registers;
  std::unique_ptr<MCAsmInfo> Syntax;
  std::unique_ptr<MCInstrInfo> Instructions;
  std::unique_ptr<MCSubtargetInfo> Subtarget;
};

using Parser = void (*)(StringRef Input, const Machine &);

} // namespace

/// LLVM's generic directives can ask for any amount of work or output.
static bool hasGenericDirective(StringRef Text) {
  return any_of(drop_begin(split(Text, '.')), [](StringRef Rest) {
    return any_of(
        ArrayRef<StringRef>{"rep", "irp", "macro", "inc", "fill", "org",
                            "space", "skip", "zero", "ds", "dcb", "align",
                            "balign", "nops", "print", "cfi", "cv_", "loc",
                            "file"},
        [&](StringRef Name) { return Rest.starts_with_insensitive(Name); });
  });
}

static void assemble(StringRef Input, const Machine &M) {
  if (hasGenericDirective(Input))
    return;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Input), SMLoc());
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  MCContext Context(M.TT, M.Syntax.get(), M.Registers.get(), M.Subtarget.get(),
                    &Sources, &M.Options);
  Context.setDiagnosticHandler([](auto &&...) {});
  std::unique_ptr<MCObjectFileInfo> Sections(
      M.Mali.createMCObjectFileInfo(Context, /*PIC=*/false));
  Context.setObjectFileInfo(Sections.get());

  raw_null_ostream Output;
  std::unique_ptr<MCAsmBackend> Backend(
      M.Mali.createMCAsmBackend(*M.Subtarget, *M.Registers, M.Options));
  std::unique_ptr<MCObjectWriter> Writer = Backend->createObjectWriter(Output);
  std::unique_ptr<MCStreamer> Streamer(M.Mali.createMCObjectStreamer(
      M.TT, Context, std::move(Backend), std::move(Writer),
      std::unique_ptr<MCCodeEmitter>(
          M.Mali.createMCCodeEmitter(*M.Instructions, Context)),
      *M.Subtarget));
  std::unique_ptr<MCAsmParser> Generic(
      createMCAsmParser(Sources, Context, *Streamer, *M.Syntax));
  std::unique_ptr<MCTargetAsmParser> Ours(M.Mali.createMCAsmParser(
      *M.Subtarget, *Generic, *M.Instructions, M.Options));
  Generic->setTargetParser(*Ours);
  Generic->Run(/*NoInitialTextSection=*/false);
}

static void disassemble(StringRef Input, const Machine &M) {
  MCContext Context(M.TT, M.Syntax.get(), M.Registers.get(), M.Subtarget.get());
  std::unique_ptr<MCDisassembler> Decoder(
      M.Mali.createMCDisassembler(*M.Subtarget, Context));
  std::unique_ptr<MCInstPrinter> Printer(M.Mali.createMCInstPrinter(
      M.TT, /*SyntaxVariant=*/0, *M.Syntax, *M.Instructions, *M.Registers));
  ArrayRef<uint8_t> Bytes = arrayRefFromStringRef(Input);
  raw_null_ostream Output;
  for (uint64_t Address = 0; Address < Bytes.size();) {
    MCInst Inst;
    uint64_t Size = 0;
    if (Decoder->getInstruction(Inst, Size, Bytes.drop_front(Address), Address,
                                Output) != MCDisassembler::Fail)
      Printer->printInst(&Inst, Address, "", *M.Subtarget, Output);
    Address += std::max<uint64_t>(Size, 1);
  }
}

/// An object, the note within one, or the note's text form.
static void readNote(StringRef Input, const Machine &) {
  consumeError(Mali::ProgramObject::read({Input, "input"}).takeError());
  consumeError(Mali::decodeObjectInfo(Input).takeError());
  consumeError(Mali::parseObjectInfo(Input).takeError());
}

static void readSPIRV(StringRef Input, const Machine &) {
  LLVMContext Context;
  auto Read = mali::spirv::readModule(Input, "input", Context);
  if (!Read)
    return consumeError(Read.takeError());
  if (verifyModule(**Read, &errs()))
    std::abort();
}

static std::optional<mali::sim::Shader> Kernels;

static void runJob(StringRef Input, const Machine &) {
  mali::sim::Session Run;
  Run.Options.MaxSteps = 1000;
  Run.Options.Warn = [](StringRef) {};
  // Other jobs bring their own code.
  std::optional<mali::sim::Shader> Code;
  if (Input.contains("dispatches"))
    Code = Kernels;
  consumeError(
      mali::sim::runJob(Input, Code ? &*Code : nullptr, "", Run).takeError());
}

static Parser Chosen;
static const Machine *Core;

[[noreturn]] static void exitWithUsage(const Twine &Message) {
  WithColor::error(errs(), "mali-fuzz") << Message << '\n';
  std::exit(2);
}

static void loadKernels(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  Error E = File ? mali::sim::Shader::read(**File).moveInto(Kernels)
                 : errorCodeToError(File.getError());
  if (E)
    exitWithUsage(toString(createFileError(Path, std::move(E))));
}

// libFuzzer leaves the arguments that start with two dashes to its target.
extern "C" int LLVMFuzzerInitialize(int *Count, char ***Arguments) {
  StringRef ParserName, CoreName = Mali::DefaultCore;
  for (StringRef Argument : ArrayRef(*Arguments, *Count)) {
    if (Argument.consume_front("--parser="))
      ParserName = Argument;
    else if (Argument.consume_front("--core="))
      CoreName = Argument;
    else if (Argument.consume_front("--object="))
      loadKernels(Argument);
  }
  Chosen = StringSwitch<Parser>(ParserName)
               .Case("assembler", assemble)
               .Case("disassembler", disassemble)
               .Case("note", readNote)
               .Case("spirv", readSPIRV)
               .Case("job", runJob)
               .Default(nullptr);
  if (!Chosen)
    exitWithUsage(
        "--parser= must be assembler, disassembler, note, spirv or job");
  if (Error E = Mali::lookupCore(CoreName).takeError())
    exitWithUsage(toString(std::move(E)));

  LLVMInitializeMaliTargetInfo();
  LLVMInitializeMaliTargetMC();
  LLVMInitializeMaliAsmParser();
  LLVMInitializeMaliDisassembler();
  static const Machine Instance(CoreName);
  Core = &Instance;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Chosen(toStringRef(ArrayRef(Data, Size)), *Core);
  return 0;
}
