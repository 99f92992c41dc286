//===-- Device.cpp - Launching a grid in pieces ---------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The kernel stops a submit that runs long, and nothing tells how long a
// workgroup takes. So a launch starts with one workgroup for each core, and the
// time of each piece sizes the next.
//
//===----------------------------------------------------------------------===//

#include "Device.h"
#include "mali/Launch/Printf.h"
#include <cstdio>

using namespace llvm;

namespace mali::runtime {

/// A sixteenth of panfrost's limit, as later workgroups may take longer. It
/// also leaves a desktop its frames.
static constexpr std::chrono::duration<double> PieceTime(0.03);
static constexpr unsigned MostGrowth = 4;
/// How often a piece may fill the GPU, however quick the workgroups before it
/// were. They may all have returned early.
static constexpr uint64_t MostWaves = 64;
/// No driver offers more workgroups along an axis.
static constexpr uint32_t LongestSide = 65535;

Device::Device(std::unique_ptr<Driver> Kernel) : Backend(std::move(Kernel)) {
  const RenderNode &Node = Backend->node();
  const GPUProperties &GPU = Backend->gpu();
  Info = {GPU.Core->Name,
          Node.Path.c_str(),
          Node.DriverName.c_str(),
          Node.Major,
          Node.Minor,
          GPU.ID,
          GPU.cores(),
          GPU.Core->WarpSize,
          GPU.largestWorkgroup(32),
          GPU.largestWorkgroup(64),
          GPUProperties::MaxLocalBytes,
          GPU.largestStack()};
}

Error Device::checkLimits(const ProgramInfo &Program, const Grid &Size) const {
  const GPUProperties &GPU = Backend->gpu();
  if (Error E = Size.check(Program))
    return E;
  if (Program.Registers != 32 && Program.Registers != 64)
    return failure("{0} has neither 32 nor 64 registers", Program.entry());
  if (uint32_t Most = GPU.largestWorkgroup(Program.Registers);
      volume(Size.LocalSize) > Most)
    return failWith(
        MaliErrorUnsupported,
        "a workgroup has {0} threads, and with {1} registers this GPU runs {2}",
        volume(Size.LocalSize), Program.Registers, Most);
  if (Program.TLSSize > Info.MaxStackBytes)
    return failWith(MaliErrorUnsupported,
                    "{0} needs {1} bytes of stack, and this GPU has room for "
                    "{2} in each of its {3} threads",
                    Program.entry(), Program.TLSSize, Info.MaxStackBytes,
                    GPU.TLSThreads * GPU.coreSpan());
  bool FitsOneJob = GPU.isBifrost()
                        ? fitsBifrostJob(Size.Groups, Size.LocalSize)
                        : *max_element(Size.Groups) <= LongestSide;
  if (!FitsOneJob && !canRunInPieces(Program))
    return failWith(MaliErrorUnsupported,
                    "the grid is too large for one job, and {0} cannot run in "
                    "pieces; compile it again",
                    Program.entry());
  return Error::success();
}

Error Device::reserve(std::unique_ptr<Allocation> &Memory, uint64_t Size,
                      Usage Use) {
  if (Size <= (Memory ? Memory->Size : 0))
    return Error::success();
  Memory.reset();
  return Backend->allocate(Size, Use).moveInto(Memory);
}

static uint64_t addressOf(const std::unique_ptr<Allocation> &Memory) {
  return Memory ? Memory->Address : 0;
}

Expected<ProgramResources> Device::buildResources(const ProgramInfo &Program,
                                                  const GridPiece &Piece) {
  const GPUProperties &GPU = Backend->gpu();
  const Module &Loaded = Current->Code.module();
  auto Resources = ProgramResources::build(
      Program, GPU.isBifrost(), Current->Bindings,
      {Current->Size, Piece, Loaded.Code->Address, addressOf(Loaded.Globals),
       addressOf(Printf), addressOf(PreambleResults), nullptr, GPU.CoreMask});
  if (!Resources)
    return Resources.takeError();
  if (Error E = checkResources(*Resources, GPU))
    return std::move(E);
  if (Resources->WLSSize > Info.MaxLocalBytes)
    return failWith(
        MaliErrorUnsupported,
        "{0} needs {1} bytes of local memory, and a workgroup may have {2}",
        Program.entry(), Resources->WLSSize, Info.MaxLocalBytes);
  return Resources;
}

Error Device::submit(unsigned Index, const ProgramResources &Resources,
                     Size3 Groups, Size3 LocalSize) {
  const GPUProperties &GPU = Backend->gpu();
  const Module &Loaded = Current->Code.module();
  const ProgramInfo &Program = Loaded.Object.Info.Programs[Index];
  LocalStorage Storage(GPU, Program.TLSSize, Resources.WLSSize, Groups,
                       LocalSize);
  if (Error E = reserve(TLS, Storage.tlsBytes(GPU), Usage::Scratch))
    return E;
  if (Error E = reserve(WLS, Storage.wlsBytes(GPU), Usage::Scratch))
    return E;
  Storage.TLSAddress = addressOf(TLS);
  Storage.WLSAddress = addressOf(WLS);
  ++Last.Submits;
  return Backend->submit({GPU, Program, Loaded.codeAddress(Index), Resources,
                          Groups, LocalSize, Storage});
}

/// It has a submit of its own, so that the kernel's cache maintenance is all
/// that its results rely on.
Error Device::runPreamble(unsigned Preamble, const GridPiece &Piece) {
  if (Current->HasResults)
    return Error::success();
  const ProgramInfo &Program =
      Current->Code.module().Object.Info.Programs[Preamble];
  if (Error E = checkLimits(Program, Grid()))
    return E;
  if (Error E =
          reserve(PreambleResults, 4 * Mali::MaxPushWords, Usage::Application))
    return E;
  Expected<ProgramResources> Own = buildResources(Program, Piece);
  if (!Own)
    return Own.takeError();
  if (Error E = submit(Preamble, *Own, {1, 1, 1}, {1, 1, 1}))
    return E;
  Current->HasResults =
      Current->Size.isUniform() &&
      !needsSystemValue(Program, Mali::SystemValueKind::BaseWorkgroup) &&
      !needsSystemValue(Program, Mali::SystemValueKind::GlobalOffset);
  return Backend->wait();
}

Error Device::submitPiece() {
  Launch &L = *Current;
  const ProgramInfo &Program = L.Code.info();
  const Module &Loaded = L.Code.module();
  GridPiece Piece =
      L.Rest.take(std::min(L.Pace, L.Limit),
                  canRunInPieces(Program) ? LongestSide : UINT32_MAX);
  Expected<ProgramResources> Resources = buildResources(Program, Piece);
  if (!Resources)
    return Resources.takeError();
  if (std::optional<unsigned> Preamble =
          Loaded.Object.Info.findPreamble(Program)) {
    if (Error E = runPreamble(*Preamble, Piece))
      return E;
    takePreambleResults(Program, PreambleResults->bytes(), Resources->Uniforms);
  }

  L.Written = Resources->Written;
  if (Loaded.Globals &&
      needsSystemValue(Program, Mali::SystemValueKind::GlobalsAddress))
    L.Written.push_back(Loaded.Globals->Address);
  L.PieceGroups = volume(Piece.Groups);
  L.PieceStart = Clock::now();
  return submit(L.Code.index(), *Resources, Piece.Groups, Piece.LocalSize);
}

Error Device::launch(Kernel &Code, const Grid &Size, uint32_t GroupsPerSubmit) {
  const ProgramInfo &Program = Code.info();
  if (Error E = checkLimits(Program, Size))
    return E;
  Expected<PlacedBindings> Bindings = Code.placeBindings();
  if (!Bindings)
    return Bindings.takeError();
  if (needsSystemValue(Program, Mali::SystemValueKind::PrintfAddress)) {
    if (Error E = reserve(Printf, PrintfBufferBytes, Usage::Application))
      return E;
    resetPrintfBuffer(Printf->bytes().take_front(PrintfBufferBytes));
  }

  const GPUProperties &GPU = Backend->gpu();
  bool IsCut = canRunInPieces(Program);
  bool Adapts = IsCut && !GroupsPerSubmit;
  uint64_t Pace = Adapts ? GPU.cores() : IsCut ? GroupsPerSubmit : UINT64_MAX;
  uint64_t Limit = UINT64_MAX;
  if (Adapts)
    Limit = divideCeil(MostWaves * GPU.Threads * GPU.cores(),
                       volume(Size.LocalSize));
  if (IsCut && GPU.isBifrost())
    Limit = std::min(Limit, countableOnBifrost(Size.LocalSize));

  Last = {};
  if (is_contained(Size.Groups, 0))
    return Error::success();
  Current.emplace(Launch{Code, Size, std::move(*Bindings), GridCutter(Size),
                         Pace, Limit, Adapts});
  Error Outcome = submitPiece();
  if (Outcome)
    Current.reset();
  return Outcome;
}

Error Device::runToEnd() {
  Launch &L = *Current;
  for (;;) {
    if (Error E = Backend->wait())
      return E;
    if (L.Adapts) {
      // The end of a row makes a short piece, which says little if it is quick.
      double Ratio = PieceTime / (Clock::now() - L.PieceStart);
      auto Fitting =
          uint64_t(L.PieceGroups * std::min<double>(Ratio, MostGrowth));
      L.Pace = std::max<uint64_t>(
          {Fitting, Ratio >= 1 ? L.Pace : 0, Backend->gpu().cores()});
    }
    if (L.Rest.done())
      return Error::success();
    if (Error E = submitPiece())
      return E;
  }
}

void Device::print(const Module &Code) {
  auto Emit = [&](StringRef Text, bool IsWarning) {
    if (Printer)
      Printer(PrinterContext, Text.data(), Text.size(), IsWarning);
    else if (IsWarning)
      std::fprintf(stderr, "%s\n", Text.str().c_str());
    else
      std::fwrite(Text.data(), 1, Text.size(), stdout);
  };
  auto Read = [&](uint64_t Address) {
    // Formats lie among the code, whose copy here is faster to read.
    uint64_t Offset = Address - Code.Code->Address;
    return Offset < Code.Object.Text.size()
               ? Code.Object.Text.drop_front(Offset)
               : Backend->bytesFrom(Address);
  };
  std::string Text;
  formatPrintfBuffer(Printf->bytes().take_front(PrintfBufferBytes), Read, Text,
                     [&](StringRef Warning) { Emit(Warning, true); });
  if (!Text.empty())
    Emit(Text, false);
}

void Device::finish() {
  if (!Current)
    return;
  Error Outcome = runToEnd();
  Launch &L = *Current;
  Last.Nanoseconds = std::chrono::nanoseconds(Clock::now() - L.Start).count();
  Last.GroupsPerSubmit = std::min<uint64_t>({L.Pace, L.Limit, UINT32_MAX});
  if (Outcome)
    Failed.add(L.Code.info().entry(), std::move(Outcome), L.Launcher,
               std::move(L.Written));
  else if (needsSystemValue(L.Code.info(),
                            Mali::SystemValueKind::PrintfAddress))
    print(L.Code.module());
  Current.reset();
}

} // namespace mali::runtime
