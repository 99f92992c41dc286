//===-- MaliTargetMachine.cpp - The Mali target machine -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliTargetMachine.h"
#include "MCTargetDesc/MaliMCTargetDesc.h"
#include "Mali.h"
#include "MaliMachineFunctionInfo.h"
#include "MaliTargetTransformInfo.h"
#include "TargetInfo/MaliCores.h"
#include "TargetInfo/MaliTargetInfo.h"
#include "Utils/MaliDataLayout.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

extern "C" LLVM_ABI LLVM_EXTERNAL_VISIBILITY void LLVMInitializeMaliTarget() {
  RegisterTargetMachine<MaliTargetMachine> X(getTheMaliTarget());
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeMaliAsmPrinterPass(Registry);
  initializeMaliDAGToDAGISelLegacyPass(Registry);
  Mali::registerPasses(Registry);
}

namespace {

/// There is no linker, so constants follow the code that reads them.
class MaliTargetObjectFile : public TargetLoweringObjectFileELF {
  MCSection *SelectSectionForGlobal(const GlobalObject *, SectionKind,
                                    const TargetMachine &) const override {
    return getTextSection();
  }
  MCSection *getExplicitSectionGlobal(const GlobalObject *, SectionKind,
                                      const TargetMachine &) const override {
    return getTextSection();
  }
};

} // namespace

struct MaliTargetMachine::Settings {
  Settings(const Triple &TT, StringRef CPU, StringRef FS) {
    Expected<const Mali::CoreInfo &> Found = Mali::checkTarget(TT, CPU, FS);
    if (!Found) {
      Problem = toString(Found.takeError());
      return;
    }
    Core = CPU == "help" ? CPU : Found->Name;
    Features = FS;
  }

  StringRef Core = Mali::DefaultCore;
  StringRef Features;
  std::string Problem;
};

MaliTargetMachine::MaliTargetMachine(const Target &T, const Triple &TT,
                                     StringRef CPU, StringRef FS,
                                     const TargetOptions &Options,
                                     std::optional<Reloc::Model>,
                                     std::optional<CodeModel::Model>,
                                     CodeGenOptLevel OL, bool)
    : MaliTargetMachine(T, Settings(TT, CPU, FS), Options, OL) {}

// -march=mali leaves the module's triple alone, and LLVM would take the object
// format and the library calls from it.
MaliTargetMachine::MaliTargetMachine(const Target &T, const Settings &Checked,
                                     const TargetOptions &Options,
                                     CodeGenOptLevel OL)
    : CodeGenTargetMachineImpl(
          T, Mali::DataLayoutString, Triple(Mali::TripleName), Checked.Core,
          Checked.Features, Options, Reloc::Static, CodeModel::Small, OL),
      ObjectFile(std::make_unique<MaliTargetObjectFile>()),
      Subtarget(TargetTriple, TargetCPU, TargetFS, *this),
      Problem(Checked.Problem) {
  initAsmInfo();
}

MaliTargetMachine::~MaliTargetMachine() = default;

TargetTransformInfo
MaliTargetMachine::getTargetTransformInfo(const Function &F) const {
  return TargetTransformInfo(std::make_unique<MaliTTIImpl>(this, F));
}

MachineFunctionInfo *MaliTargetMachine::createMachineFunctionInfo(
    BumpPtrAllocator &Allocator, const Function &F,
    const TargetSubtargetInfo *) const {
  return MaliMachineFunctionInfo::create<MaliMachineFunctionInfo>(Allocator, F,
                                                                  &Subtarget);
}

yaml::MachineFunctionInfo *
MaliTargetMachine::createDefaultFuncInfoYAML() const {
  return new yaml::MaliMachineFunctionInfo();
}

yaml::MachineFunctionInfo *
MaliTargetMachine::convertFuncInfoToYAML(const MachineFunction &MF) const {
  auto *Text = new yaml::MaliMachineFunctionInfo();
  Text->Core = Subtarget.getCPU().str();
  MF.getInfo<MaliMachineFunctionInfo>()->write(*Text);
  return Text;
}

bool MaliTargetMachine::parseMachineFunctionInfo(
    const yaml::MachineFunctionInfo &Text, PerFunctionMIParsingState &State,
    SMDiagnostic &Diagnostic, SMRange &Range) const {
  const auto &Saved = static_cast<const yaml::MaliMachineFunctionInfo &>(Text);
  const std::string &Core = Saved.Core.Value;
  bool IsForeign = !Core.empty() && Core != Subtarget.getCPU();
  Error E = IsForeign
                ? createStringError("this MIR needs -mcpu=" + Core + ", not " +
                                    Subtarget.getCPU())
                : State.MF.getInfo<MaliMachineFunctionInfo>()->read(Saved);
  if (!E)
    return false;
  Diagnostic =
      SMDiagnostic(*State.SM, SMLoc(), "", /*Line=*/1, /*Col=*/0,
                   SourceMgr::DK_Error, toString(std::move(E)), "", {});
  Range = (IsForeign ? Saved.Core : Saved.Program).SourceRange;
  return true;
}
