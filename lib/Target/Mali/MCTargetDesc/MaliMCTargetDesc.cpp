//===-- MaliMCTargetDesc.cpp - Mali MC layer ------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliMCTargetDesc.h"
#include "MaliInstPrinter.h"
#include "MaliTargetStreamer.h"
#include "TargetInfo/MaliTargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfoELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/WithColor.h"

#define GET_INSTRINFO_MC_DESC
#define GET_AVAILABLE_OPCODE_CHECKER
#include "MaliGenInstrInfo.inc"

#define GET_REGINFO_MC_DESC
#include "MaliGenRegisterInfo.inc"

#define GET_SUBTARGETINFO_MC_DESC
#include "MaliGenSubtargetInfo.inc"

using namespace llvm;
using namespace llvm::Mali;

namespace {

class MaliMCAsmInfo final : public MCAsmInfoELF {
public:
  MaliMCAsmInfo() {
    CodePointerSize = 8;
    CalleeSaveStackSlotSize = 4;
    MinInstAlignment = 8;
    // The longest Bifrost clause.
    MaxInstLength = 128;
    // '#' and '@' are part of operands.
    CommentString = "//";
    UseAtForSpecifier = false;
    SupportsDebugInformation = true;
    HasIdentDirective = false;
    HasSingleParameterDotFile = false;
  }

  /// The lexer takes the others for numbers, or for the location counter.
  bool isValidUnquotedName(StringRef Name) const override {
    return MCAsmInfoELF::isValidUnquotedName(Name) && !isDigit(Name[0]) &&
           Name[0] != '$';
  }

  MCSection *getStackSection(MCContext &, bool) const override {
    return nullptr;
  }
};

class MaliInstrAnalysis final : public MCInstrAnalysis {
public:
  using MCInstrAnalysis::MCInstrAnalysis;

  bool evaluateBranch(const MCInst &Inst, uint64_t Address, uint64_t Size,
                      uint64_t &Target) const override {
    const InstrDesc *Desc = lookupInstrDesc(Inst.getOpcode());
    if (!Desc || Desc->Set != SetValhall || !isBranch(Inst))
      return false;
    const MCOperand *Offset = getNamedOperand(Inst, OpName::target);
    if (!Offset || !Offset->isImm())
      return false;
    Target = Address + Size * (1 + Offset->getImm());
    return true;
  }
};

} // namespace

const CoreInfo &Mali::getCore(const MCSubtargetInfo &STI) {
  return cantFail(lookupCore(STI.getCPU() == "help" ? "" : STI.getCPU()));
}

static MCInstrInfo *createInstrInfo() {
  auto *MII = new MCInstrInfo();
  InitMaliMCInstrInfo(MII);
  return MII;
}

static MCRegisterInfo *createRegisterInfo(const Triple &) {
  auto *MRI = new MCRegisterInfo();
  InitMaliMCRegisterInfo(MRI, Mali::NoRegister);
  return MRI;
}

const MCInstrInfo &Mali::getMCInstrInfo() {
  static const std::unique_ptr<MCInstrInfo> MII(createInstrInfo());
  return *MII;
}

const MCRegisterInfo &Mali::getMCRegisterInfo() {
  static const std::unique_ptr<MCRegisterInfo> MRI(
      createRegisterInfo(Triple()));
  return *MRI;
}

bool Mali::isAvailable(unsigned Opcode, const FeatureBitset &Features) {
  return Mali_MC::isOpcodeAvailable(Opcode, Features);
}

double Mali::getRate(unsigned SchedClass, const MCSubtargetInfo &STI) {
  const MCSchedModel &Model = STI.getSchedModel();
  return getCore(STI).WarpSize / MCSchedModel::getReciprocalThroughput(
                                     STI, *Model.getSchedClassDesc(SchedClass));
}

static Error checkFeatures(const CoreInfo &Core, StringRef Features) {
  std::unique_ptr<MCSubtargetInfo> STI(
      createMaliMCSubtargetInfoImpl(Triple(), Core.Name, Core.Name, ""));
  const FeatureBitset Fixed = {FeatureV10,
                               FeatureV11,
                               FeatureV12,
                               FeatureV13,
                               FeatureV14,
                               FeatureRoundKeepsSubnormals,
                               FeatureWordScratch,
                               FeatureFixedPointFetchLevel,
                               FeatureUnifiedVertex,
                               FeatureDepthPrepass,
                               FeatureShaderPointSize,
                               FeatureRunPerView,
                               FeatureBifrost,
                               FeatureValhall,
                               FeatureAlignedTuples,
                               FeatureWarp4,
                               FeatureWarp8,
                               FeatureWarp16};
  const FeatureBitset Own = STI->getFeatureBits() & Fixed;
  // With any other feature that it lacks, a core would get illegal words.
  const FeatureBitset Optional = {FeatureAtomic64, FeatureDisjointAccesses,
                                  FeatureUnconfirmedForms, FeatureWholeGrid};
  const FeatureBitset Lacked = ~(STI->getFeatureBits() | Optional);
  for (StringRef Feature : split(Features, ',')) {
    if (is_contained({"", "+help", "+cpuhelp"}, Feature))
      continue;
    if (Feature.find_first_of("+-") != 0 ||
        none_of(MaliFeatureKV, [&](const SubtargetFeatureKV &Known) {
          return Feature.drop_front() == Known.Key;
        }))
      return createStringError("'" + Feature +
                               "' is not + or - and a known feature");
    if ((STI->ApplyFeatureFlag(Feature) & (Fixed | Lacked)) != Own)
      return createStringError("'" + Feature + "' would change the " +
                               "instruction set or the warps of " + Core.Name);
  }
  return Error::success();
}

Expected<const CoreInfo &> Mali::checkTarget(const Triple &TT, StringRef CPU,
                                             StringRef Features) {
  // The last is what an unpatched LLVM makes of our objects.
  if (TT.getArch() == Triple::UnknownArch && TT.getArchName() != "mali" &&
      !is_contained({"", "unknown--"}, TT.str()))
    return createStringError("unknown target triple '" + TT.str() +
                             "'; Mali's is 'mali'");
  Expected<const CoreInfo &> Core = lookupCore(CPU == "help" ? "" : CPU);
  if (Core && !Features.empty())
    if (Error E = checkFeatures(*Core, Features))
      return std::move(E);
  return Core;
}

namespace {
/// Lets LLVM's tools take every spelling of a core.
struct MaliMCSubtargetInfo : MaliGenMCSubtargetInfo {
  explicit MaliMCSubtargetInfo(const MaliGenMCSubtargetInfo &Generated)
      : MaliGenMCSubtargetInfo(Generated) {}

  bool isCPUStringValid(StringRef CPU) const override {
    return !errorToBool(lookupCore(CPU).takeError());
  }
};
} // namespace

static MCSubtargetInfo *createSubtargetInfo(const Triple &TT, StringRef CPU,
                                            StringRef Features) {
  Expected<const CoreInfo &> Core = checkTarget(TT, CPU, Features);
  if (!Core) {
    // The caller learns only that this failed.
    WithColor::error() << toString(Core.takeError()) << '\n';
    return nullptr;
  }
  if (CPU != "help")
    CPU = Core->Name;
  std::unique_ptr<MCSubtargetInfo> Generated(
      createMaliMCSubtargetInfoImpl(TT, CPU, /*TuneCPU=*/CPU, Features));
  return new MaliMCSubtargetInfo(
      static_cast<MaliGenMCSubtargetInfo &>(*Generated));
}

static MCAsmInfo *createAsmInfo(const MCRegisterInfo &, const Triple &,
                                const MCTargetOptions &) {
  return new MaliMCAsmInfo();
}

static MCInstrAnalysis *createInstrAnalysis(const MCInstrInfo *MII) {
  return new MaliInstrAnalysis(MII);
}

static MCInstPrinter *createInstPrinter(const Triple &, unsigned,
                                        const MCAsmInfo &MAI,
                                        const MCInstrInfo &MII,
                                        const MCRegisterInfo &MRI) {
  return new MaliInstPrinter(MAI, MII, MRI);
}

static MCCodeEmitter *createCodeEmitter(const MCInstrInfo &MII,
                                        MCContext &Ctx) {
  if (isBifrost(*Ctx.getSubtargetInfo()))
    return createBifrostCodeEmitter(Ctx);
  return createValhallCodeEmitter(MII, Ctx);
}

extern "C" LLVM_ABI LLVM_EXTERNAL_VISIBILITY void LLVMInitializeMaliTargetMC() {
  Target &T = getTheMaliTarget();
  TargetRegistry::RegisterMCAsmInfo(T, createAsmInfo);
  TargetRegistry::RegisterMCInstrInfo(T, createInstrInfo);
  TargetRegistry::RegisterMCRegInfo(T, createRegisterInfo);
  TargetRegistry::RegisterMCSubtargetInfo(T, createSubtargetInfo);
  TargetRegistry::RegisterMCInstrAnalysis(T, createInstrAnalysis);
  TargetRegistry::RegisterMCInstPrinter(T, createInstPrinter);
  TargetRegistry::RegisterMCCodeEmitter(T, createCodeEmitter);
  TargetRegistry::RegisterMCAsmBackend(T, createAsmBackend);
  TargetRegistry::RegisterAsmTargetStreamer(T, createAsmTargetStreamer);
  TargetRegistry::RegisterObjectTargetStreamer(T, createObjectTargetStreamer);
  TargetRegistry::RegisterNullTargetStreamer(T, createNullTargetStreamer);
}
