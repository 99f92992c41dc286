//===-- MaliStatistics.cpp - The static cost of a program -----------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliStatistics.h"
#include "BifrostClause.h"
#include "BifrostSyntax.h"
#include "BifrostTextureDescriptor.h"
#include "MaliMCTargetDesc.h"
#include "Utils/MaliMetadata.h"
#include "ValhallEncoding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/raw_ostream.h"

#define GET_INSTRINFO_SCHED_ENUM
#include "MaliGenInstrInfo.inc"

using namespace llvm;
using namespace llvm::Mali;

namespace {

struct PipeInfo {
  StringLiteral Name;
  unsigned SchedClass;
  /// The work that one instruction of that class is.
  double Work;
};

} // namespace

static constexpr PipeInfo Pipes[NumPipes] = {
    {"arith", Mali::Sched::WriteALU, 0.5},
    {"texture", Mali::Sched::WriteTexture, 1},
    {"vary", Mali::Sched::WriteVarying, 2},
    {"ldst", Mali::Sched::WriteLoadStore, 1},
    {"fma", Mali::Sched::WriteFMA, 1},
    {"cvt", Mali::Sched::WriteALU, 1},
    {"sfu", Mali::Sched::WriteSFU, 1},
    {"v", Mali::Sched::WriteVarying, 2},
    {"t", Mali::Sched::WriteTexture, 1},
    {"ls", Mali::Sched::WriteLoadStore, 1},
    {"issue", Mali::Sched::WriteALU, 1}};

static constexpr Pipe BifrostPipes[] = {Pipe::Arith, Pipe::Texture, Pipe::Vary,
                                        Pipe::LdSt};
static constexpr Pipe ValhallPipes[] = {Pipe::FMA, Pipe::CVT, Pipe::SFU,
                                        Pipe::V,   Pipe::T,   Pipe::LS};
static constexpr Pipe SharedPortPipes[] = {
    Pipe::FMA, Pipe::CVT, Pipe::SFU, Pipe::Issue, Pipe::V, Pipe::T, Pipe::LS};
static constexpr Pipe ArithmeticPipes[] = {Pipe::FMA, Pipe::CVT, Pipe::SFU};

/// The varying work of a fused fetch: two coordinates of 32 bits.
static constexpr unsigned VarTexWork = 4;

StringRef Mali::getPipeName(Pipe P) { return Pipes[to_underlying(P)].Name; }

double Cost::cycles(Pipe P, const PipeRates &Rates) const {
  unsigned I = to_underlying(P);
  return (Work[I] + (Rates.IsOfCore ? Moved[I] : 0)) / Rates.PerCycle[I];
}

std::optional<Pipe> Cost::bound(const PipeRates &Rates) const {
  std::optional<Pipe> Busiest;
  for (Pipe P : concat<const Pipe>(BifrostPipes, SharedPortPipes))
    if (cycles(P, Rates) > (Busiest ? cycles(*Busiest, Rates) : 0))
      Busiest = P;
  return Busiest;
}

StringRef Cost::boundName(const PipeRates &Rates) const {
  std::optional<Pipe> Busiest = bound(Rates);
  return Busiest ? getPipeName(*Busiest) : "none";
}

double Cost::cycles(const PipeRates &Rates) const {
  std::optional<Pipe> Busiest = bound(Rates);
  return Busiest ? cycles(*Busiest, Rates) : 0;
}

Cost &Cost::operator+=(const Cost &Other) {
  Instructions += Other.Instructions;
  for (unsigned I = 0; I != NumPipes; ++I) {
    Work[I] += Other.Work[I];
    Moved[I] += Other.Moved[I];
  }
  return *this;
}

ArrayRef<Pipe> Statistics::pipes() const {
  return IsBifrost ? ArrayRef(BifrostPipes) : ArrayRef(ValhallPipes);
}

ArrayRef<Pipe> Statistics::corePipes() const {
  auto GetRate = [&](Pipe P) { return CoreRates.PerCycle[to_underlying(P)]; };
  if (IsBifrost ||
      GetRate(Pipe::Issue) >= sum_of(map_range(ArithmeticPipes, GetRate)))
    return pipes();
  return SharedPortPipes;
}

void Statistics::forEachColumn(
    function_ref<void(StringRef, double)> Visit) const {
  Visit("inst", Total.Instructions);
  if (IsBifrost) {
    Visit("tuples", Tuples);
    Visit("clauses", Clauses);
  }
  Visit("cycles", Total.cycles());
  for (Pipe P : pipes())
    Visit(getPipeName(P), Total.cycles(P));
  Visit("quadwords", Quadwords);
  Visit("threads", Threads);
  if (Preloads)
    Visit("preloads", *Preloads);
  Visit("loops", Loops);
  Visit("spills", Spills);
  Visit("fills", Fills);
}

/// Counted in 16-bit channels.
static unsigned getVaryingWork(const MCInst &Inst, const InstrDesc &Desc) {
  bool IsNarrow = hasNamedOperand(Inst.getOpcode(), OpName::register_format)
                      ? is_contained({FormatF16, FormatS16, FormatU16},
                                     getModifier(Inst, OpName::register_format))
                      : getTypeInfo(Desc.Type).LaneBits == 16;
  return (getModifier(Inst, OpName::vecsize) + 1) * (IsNarrow ? 1 : 2);
}

/// Moves the arithmetic of \p Price to the pipe that the core has for it.
static void moveToOwnPipe(Cost &Price, unsigned SchedClass, unsigned Words,
                          const MCSubtargetInfo &STI) {
  auto GetUse = [&](unsigned Class) {
    return STI.getWriteProcResBegin(
        STI.getSchedModel().getSchedClassDesc(Class));
  };
  const MCWriteProcResEntry *Own = GetUse(SchedClass);
  for (Pipe P : ArithmeticPipes) {
    const MCWriteProcResEntry *Usual =
        GetUse(Pipes[to_underlying(P)].SchedClass);
    unsigned Work = Own->ProcResourceIdx == Usual->ProcResourceIdx
                        ? Words * Own->ReleaseAtCycle / Usual->ReleaseAtCycle
                        : 0;
    Price.Moved[to_underlying(P)] = Work - Price.work(P);
    Price.Moved[to_underlying(Pipe::Issue)] += Work;
  }
}

static Cost getValhallCost(const MCInst &Inst, const InstrDesc &Desc,
                           const MCSubtargetInfo &STI) {
  Cost Price;
  Price.Instructions = 1;
  const MCOperand *Dest = getNamedOperand(Inst, OpName::dst);
  unsigned Words = Dest ? getRegWords(Dest->getReg(), getMCRegisterInfo()) : 1;
  switch (Desc.Unit) {
  case UnitFMA:
    Price.work(Pipe::FMA) = Words;
    break;
  case UnitCVT:
    Price.work(Pipe::CVT) = Words;
    break;
  case UnitSFU:
    Price.work(Pipe::SFU) = Words;
    break;
  case UnitV:
    Price.work(Pipe::V) = getVaryingWork(Inst, Desc);
    break;
  case UnitVT:
    // Mesa charges the varying's work to the load/store pipe.
    Price.work(Pipe::LS) = VarTexWork;
    Price.Moved[to_underlying(Pipe::LS)] = -Price.work(Pipe::LS);
    Price.Moved[to_underlying(Pipe::V)] = VarTexWork;
    [[fallthrough]];
  case UnitT:
    Price.work(Pipe::T) = 1;
    break;
  case UnitLS:
    Price.work(Pipe::LS) = 1;
    break;
  default:
    break;
  }
  if (!Desc.isMessage())
    moveToOwnPipe(Price, getMCInstrInfo().get(Desc.Opcode).getSchedClass(),
                  Words, STI);
  return Price;
}

/// All but the instruction's share of its tuple.
static Cost getBifrostCost(const Bifrost::TupleInst &I) {
  using Bifrost::MessageType;
  Cost Price;
  Price.Instructions = 1;
  if (!I.desc().isMessage())
    return Price;
  switch (Bifrost::getMessageType(I.Inst)) {
  case MessageType::Varying:
    Price.work(Pipe::Vary) = getVaryingWork(I.Inst, I.desc());
    break;
  case MessageType::VarTex:
    Price.work(Pipe::Vary) = VarTexWork;
    [[fallthrough]];
  case MessageType::Texture:
    Price.work(Pipe::Texture) = 1;
    if (auto Fetch = Bifrost::TextureDescriptor::of(I.Inst))
      Price.Moved[to_underlying(Pipe::Texture)] = Fetch->isDual();
    break;
  case MessageType::Attribute:
  case MessageType::Load:
  case MessageType::Store:
  case MessageType::Atomic:
    Price.work(Pipe::LdSt) = 1;
    break;
  default:
    break;
  }
  return Price;
}

StatisticsCollector::StatisticsCollector(const MCSubtargetInfo &STI)
    : STI(STI) {
  Result.IsBifrost = isBifrost(STI);
  Result.HasDepthPrepass = STI.hasFeature(FeatureDepthPrepass);
  Result.CoreRates.IsOfCore = true;
  for (auto [Rate, Info] : zip_equal(Result.CoreRates.PerCycle, Pipes))
    Rate = Info.Work * getRate(Info.SchedClass, STI);
  Result.CoreRates.PerCycle[to_underlying(Pipe::Issue)] =
      STI.getSchedModel().IssueWidth * getCore(STI).WarpSize;
}

void StatisticsCollector::noteOperands(const MCInst &Inst) {
  const MCRegisterInfo &MRI = getMCRegisterInfo();
  for (const MCOperand &Operand : Inst) {
    if (!Operand.isReg() || !Operand.getReg())
      continue;
    MCRegister Reg = Operand.getReg();
    if (getRegFile(Reg, MRI) == RegFile::General)
      Registers |= getGPRMask(Reg, MRI);
    else if (getRegFile(Reg, MRI) == RegFile::Uniform)
      for (unsigned Word = 0; Word != getRegWords(Reg, MRI); ++Word)
        UniformWords.set(getRegNumber(Reg, MRI) + Word);
  }

  const InstrDesc &Desc = *lookupInstrDesc(Inst.getOpcode());
  if (Desc.isMessage() || Desc.Op == OpMOV ||
      !hasNamedOperand(Inst.getOpcode(), OpName::dst) || Desc.Type == TypeNone)
    return;
  ++Result.Arithmetic;
  Result.NarrowArithmetic += getTypeInfo(Desc.Type).LaneBits <= 16;
}

void StatisticsCollector::noteTarget(const MCExpr &Target) {
  if (const auto *Reference = dyn_cast<MCSymbolRefExpr>(&Target))
    Steps.back().TargetLabel = &Reference->getSymbol();
}

void StatisticsCollector::addInstruction(const MCInst &Inst,
                                         CostCallback OnCost) {
  const InstrDesc &Desc = *lookupInstrDesc(Inst.getOpcode());
  Step &S = Steps.back();
  Size += Valhall::InstrBytes;
  S.Price = getValhallCost(Inst, Desc, STI);
  // Fixed-function blending skips the call of a blend shader.
  if (S.Offset < BlendCallEnd)
    transform(S.Price.Work, S.Price.Moved.begin(), std::negate<>());
  if (Desc.Op == OpBLEND)
    BlendCallEnd = Size + 2 * Valhall::InstrBytes;
  if (OnCost)
    OnCost(0, S.Price);
  noteOperands(Inst);
  S.MayEnd = getModifier(Inst, OpName::flow) == Valhall::FlowEnd;
  S.FallsThrough = !S.MayEnd;

  const MCOperand *Target = getNamedOperand(Inst, OpName::target);
  if (Desc.Op != OpBRANCH || !Target)
    return;
  if (Target->isExpr())
    noteTarget(*Target->getExpr());
  else
    S.Target = S.Offset + Valhall::InstrBytes * (1 + Target->getImm());
  // A jump is a branch on the constant zero being zero.
  const MCOperand &Tested = *getNamedOperand(Inst, OpName::src0);
  if (Tested.isImm() && Tested.getImm() == 0 &&
      getModifier(Inst, OpName::cmp) == CondEQ)
    S.FallsThrough = false;
}

void StatisticsCollector::addClause(const MCInst &Bundle, CostCallback OnCost) {
  Bifrost::Clause Clause = Bifrost::readBundle(Bundle);
  auto IsEmpty = [](const Bifrost::TupleInst &I) {
    return I.desc().Op == OpNOP;
  };
  auto IsOffloaded = [](const Bifrost::Tuple &T) {
    return T.ADD.desc().isMessage() || T.ADD.desc().Op == OpDISCARD;
  };
  bool HasOffloaded = any_of(Clause.Tuples, IsOffloaded);
  // A clause that only waits counts as one NOP.
  bool OnlyWaits = all_of(Clause.Tuples, [&](const Bifrost::Tuple &T) {
    return IsEmpty(T.FMA) && IsEmpty(T.ADD);
  });

  Step &S = Steps.back();
  Size += Clause.sizeInBytes();
  ++Result.Clauses;
  Result.Tuples += Clause.Tuples.size();
  S.Price.Instructions = S.Price.work(Pipe::Arith) = OnlyWaits;
  for (auto [Index, Tuple] : enumerate(Clause.Tuples)) {
    bool Computes[] = {!IsEmpty(Tuple.FMA),
                       !IsEmpty(Tuple.ADD) && !IsOffloaded(Tuple)};
    if (HasOffloaded && IsEmpty(Tuple.FMA) && IsEmpty(Tuple.ADD))
      ++S.Price.work(Pipe::Arith);
    for (auto [Unit, I] : enumerate(Tuple.instructions())) {
      if (IsEmpty(*I))
        continue;
      Cost Price = getBifrostCost(*I);
      if (Computes[Unit])
        Price.work(Pipe::Arith) = Computes[1 - Unit] ? 0.5 : 1;
      if (OnCost)
        OnCost(2 * Index + Unit, Price);
      S.Price += Price;
      noteOperands(I->Inst);
    }
  }

  S.MayEnd = Clause.Header.FlowControl == Bifrost::Flow::End;
  S.FallsThrough = !S.MayEnd;
  const Bifrost::TupleInst &Last = Clause.Tuples.back().ADD;
  const MCOperand *Target = getNamedOperand(Last.Inst, OpName::target);
  if (!Target)
    return;
  if (Last.desc().Op == OpJUMP)
    S.FallsThrough = S.MayEnd = false;
  std::optional<unsigned> Constant =
      Bifrost::getConstantIndex(Clause.Tuples.back().FAU);
  if (Target->isExpr()) {
    noteTarget(*Target->getExpr());
    // The disassembler's labels are defined by their names alone.
    if (Clause.Address && S.TargetLabel)
      Labels[S.TargetLabel] =
          Bifrost::QuadwordBytes *
          *Bifrost::getNumberAfter("clause_", S.TargetLabel->getName());
  } else if (Target->isImm() && Constant &&
             *Constant < Clause.Constants.size() &&
             Clause.Constants[*Constant].Mode != Bifrost::PCMode::None)
    S.Target = static_cast<uint32_t>(Target->getImm());
  else
    S.MayEnd = true; // To address zero, or back to a blend shader's caller.
}

void StatisticsCollector::add(const MCInst &Inst, CostCallback OnCost) {
  Steps.emplace_back().Offset = Size;
  if (Result.IsBifrost)
    addClause(Inst, OnCost);
  else
    addInstruction(Inst, OnCost);
  Result.Total += Steps.back().Price;
}

Cost StatisticsCollector::findPath(bool Longest, const PipeRates &Rates) const {
  auto Weigh = [&](const Cost &Price) {
    double Sum = 0;
    for (Pipe P : Result.pipes())
      Sum += Price.cycles(P, Rates);
    return Longest ? Sum : -Sum;
  };

  // ToEnd[I] is the best way from step I to an end.
  std::vector<Cost> ToEnd(Steps.size() + 1);
  for (size_t I = Steps.size(); I-- != 0;) {
    const Step &S = Steps[I];
    SmallVector<size_t, 3> Successors;
    if (S.FallsThrough)
      Successors.push_back(I + 1);
    if (S.Target) {
      auto Found = partition_point(
          Steps, [&](const Step &Other) { return Other.Offset < *S.Target; });
      // A back edge leaves its loop instead. Lanes meet again only if a loop's
      // exit follows its body, so that is where the exit is.
      Successors.push_back(std::max<size_t>(Found - Steps.begin(), I + 1));
    }
    if (S.MayEnd || Successors.empty())
      Successors.push_back(Steps.size());
    ToEnd[I] = ToEnd[*max_element(Successors, [&](size_t A, size_t B) {
      return Weigh(ToEnd[A]) < Weigh(ToEnd[B]);
    })];
    ToEnd[I] += S.Price;
  }
  return ToEnd.front() += Result.Preloaded;
}

static unsigned getPreloadCost(const MessagePreload &Message) {
  constexpr unsigned TextureCost = 12;
  if (Message.Kind == PreloadKind::Texture)
    return TextureCost;
  return Message.Components * (Message.Type == ComponentType::F32 ? 2 : 1);
}

static Cost getPreloadedWork(const ProgramInfo &Info) {
  Cost Price;
  for (const MessagePreload &Message : Info.Messages) {
    bool IsTexture = Message.Kind == PreloadKind::Texture;
    Price.Moved[to_underlying(Pipe::Texture)] += IsTexture;
    Price.Moved[to_underlying(Pipe::Vary)] +=
        IsTexture ? VarTexWork : getPreloadCost(Message);
  }
  return Price;
}

Statistics StatisticsCollector::finish(const ProgramInfo &Info) {
  for (Step &S : Steps) {
    if (S.TargetLabel)
      S.Target = Labels.lookup_or(S.TargetLabel, Size);
    Result.IsUnbounded |= S.Target && *S.Target <= S.Offset;
  }
  Result.Preloaded = getPreloadedWork(Info);
  Result.Total += Result.Preloaded;
  Result.Shortest = findPath(/*Longest=*/false, MesaRates);
  Result.Longest = findPath(/*Longest=*/true, MesaRates);
  Result.CoreShortest = findPath(/*Longest=*/false, Result.CoreRates);
  Result.CoreLongest = findPath(/*Longest=*/true, Result.CoreRates);

  // The size includes the zeros that the prefetcher may run into.
  constexpr unsigned QuadwordBytes = 16;
  if (!Steps.empty())
    Result.Quadwords =
        (Result.IsBifrost ? Steps.back().Offset + ProgramAlignment
                          : alignTo(Size + QuadwordBytes, ProgramAlignment)) /
        QuadwordBytes;

  bool HasHalfFile = STI.hasFeature(FeatureHalfRegisterFile);
  bool Fits =
      !(Registers & UpperHalfRegisters) && Info.Registers <= NumGPRs / 2;
  Result.Threads = HasHalfFile && Fits ? 2 : 1;
  Result.HalvesOccupancy = HasHalfFile && !Fits;
  Result.RegistersUsed = popcount(Registers);
  Result.UniformWords = UniformWords.count();

  if (STI.hasFeature(FeatureMessagePreload))
    Result.Preloads = sum_of(map_range(Info.Messages, getPreloadCost));
  Result.Loops = Info.Loops;
  Result.Spills = Info.Spills;
  Result.Fills = Info.Fills;
  return Result;
}

Error Mali::decodeProgram(const MCDisassembler &Decoder, ArrayRef<uint8_t> Code,
                          function_ref<void(const MCInst &)> Visit) {
  size_t End = toStringRef(Code).rtrim('\0').size();
  for (uint64_t Offset = 0, Size = 0; Offset < End; Offset += Size) {
    MCInst Inst;
    if (Decoder.getInstruction(Inst, Size, Code.drop_front(Offset), Offset,
                               nulls()) == MCDisassembler::Fail)
      return createStringError("the code at byte " + Twine(Offset) +
                               " is invalid for " +
                               Decoder.getSubtargetInfo().getCPU());
    Visit(Inst);
  }
  return Error::success();
}
