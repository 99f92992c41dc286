//===-- ComputeLaunch.cpp - One grid, as its descriptors give it ----------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ComputeLaunch.h"
#include "../Graphics/ResourceUnit.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSwitch.h"
#include <list>

using namespace llvm;

namespace mali::sim {

/// No instruction or quadword is all zeros, so those end the code.
static Error findCode(Submit &Work, CodeRange &Code) {
  constexpr uint64_t Alignment = 128, Window = 16 << 20, Padding = 16;
  bool IsBifrost = Work.GPU.Model.isBifrost();
  if (Code.Address % Alignment)
    return fault("M2", "the code at {0:x} is not aligned to 128", Code.Address);
  if (Error E = Work.access(Code.Address, Padding, Access::Fetch).takeError())
    return E;
  ArrayRef<uint8_t> Rest = Work.space().Mem.bytesFrom(Code.Address);
  for (size_t Unit = IsBifrost ? 16 : 8;
       any_of(Rest.take_front(Unit), identity()); Code.Size += Unit)
    Rest = Rest.drop_front(Unit);
  if (!Code.Size)
    return fault("M2",
                 "there are only zeros at {0:x}, where the code should be",
                 Code.Address);
  // The shader core knows Bifrost's rule, which counts from the last clause.
  if (!IsBifrost &&
      (Rest.size() < Padding || any_of(Rest.take_front(Padding), identity())))
    return fault("M2", "the code at {0:x} lacks the 16 zero bytes after it",
                 Code.Address);
  if (Code.Address % Window + Code.Size > Window)
    return fault("M2", "the code at {0:x} crosses a multiple of 16 MiB",
                 Code.Address);
  return Work.access(Code.Address, Code.Size, Access::Fetch).takeError();
}

static Error readUniforms(Submit &Work, uint64_t Address, uint32_t Slots,
                          std::vector<uint32_t> &Words) {
  constexpr uint32_t MostSlots = 64;
  if (Slots > MostSlots)
    return fault("D1", "there are {0} slots of uniforms, and at most 64 exist",
                 Slots);
  if (!Slots)
    return Error::success();
  auto Uniforms = Fields::fetch(Work, "uniforms", Address, 2 * Slots, 16);
  for (unsigned Word = 0; Uniforms && Word != 2 * Slots; ++Word)
    Words.push_back(Uniforms->get(Word));
  return Uniforms.takeError();
}

/// The shader core keeps local memory to itself, to know its undefined bits. So
/// this leaves noise in each core's part, as a sign that it was used.
static Error claimLocalMemory(Submit &Work, StringRef Name, uint64_t Address,
                              uint64_t ForEachCore) {
  constexpr uint64_t Window = uint64_t(1) << 32;
  unsigned Cores = Work.GPU.Model.coreSpan();
  uint64_t Size = SaturatingMultiply<uint64_t>(ForEachCore, Cores);
  if (Address % PageBytes)
    return fault("L1", "the {0} memory at {1:x} is not aligned to 4096", Name,
                 Address);
  if (Size > Window - Address % Window)
    return fault(
        "L1", "the {0} bytes of {1} memory at {2:x} cross a multiple of 4 GiB",
        Size, Name, Address);
  Work.checkOwnership(Address, Size);
  for (uint64_t Next = Address; Next < Address + Size;) {
    const Mapping *Where = Work.space().find(Next);
    if (!Where || !Where->Writable)
      return fault("L1",
                   "the {0} memory at {1:x} takes {2} bytes, but only {3} can "
                   "be written",
                   Name, Address, Size, Next - Address);
    Next = Where->end();
  }
  for (unsigned Core = 0; Core != Cores; ++Core)
    for (uint64_t Offset : {uint64_t(0), ForEachCore - LineBytes})
      for (uint8_t &Byte : Work.space().Mem.bytes(
               Address + Core * ForEachCore + Offset, LineBytes))
        Byte = Work.GPU.Random();
  return Error::success();
}

static Error readLocalStorage(Submit &Work, uint64_t Address, Program &State) {
  auto Storage = Fields::fetch(Work, "local storage", Address, 8, 64);
  if (!Storage)
    return Storage.takeError();
  const DeviceModel &Model = Work.GPU.Model;
  constexpr unsigned NoInstances = 31, Packed = 1;
  uint64_t ThreadBytes = uint64_t(16) << Storage->get(0, 0, 5);
  uint64_t TLS =
      Model.isBifrost() ? Storage->pointer(2) : Storage->get(2, 0, 48) << 8;
  bool IsPacked = Model.isBifrost() || Storage->get(3, 28, 4) == Packed;
  unsigned Instances = Storage->get(1, 0, 5), Scale = Storage->get(1, 8, 5);
  uint64_t WLS = Storage->pointer(4);
  if (Error E = Storage->finish())
    return E;

  if (TLS) {
    if (!IsPacked)
      return Storage->refuse("L1",
                             "has a thread-local address that is not packed");
    if (Error E = claimLocalMemory(Work, "thread-local", TLS,
                                   ThreadBytes * Model.Threads))
      return E;
    State.TLSSize = ThreadBytes;
  }
  if (Instances == NoInstances)
    return Error::success();
  if (Scale < 8)
    return Storage->refuse("L1", "has less than 128 bytes for a workgroup");
  if (State.MergesWorkgroups)
    return fault("D3", "workgroups that have local memory may not be merged");
  State.WLSSize = 1u << (Scale - 1);
  return claimLocalMemory(Work, "workgroup-local", WLS,
                          uint64_t(State.WLSSize) << Instances);
}

/// Says which of the device's rules is behind one of the shader core's.
static Error translate(const RuleError &Broken, const Program &State) {
  using Outcome = std::pair<StringRef, Exception>;
  auto [Rule, Code] =
      StringSwitch<Outcome>(Broken.Rule)
          .Cases({"M1", "M2"}, {"L1", Exception::LocalMemory})
          .Cases({"R1", "R2", "B36", "F6", "B13", "B38"},
                 {"D3", Exception::BadInstruction})
          .Case("C5", {State.MergesWorkgroups ? "D3" : "X", Exception::Barrier})
          .Case("A2", {"X", Exception::Alignment})
          .Case("B4", {"M2", Exception::BadInstruction})
          .Case("M4", {"D4", Exception::BadDescriptor})
          .Case("G1", {"D1", Exception::BadDescriptor})
          .Default({"X", Exception::BadInstruction});
  return make_error<DeviceFault>(Rule, "the code breaks " + Broken.message(),
                                 Code);
}

namespace {

/// Stands between the shader core and the GPU's memory.
class LaunchMemory {
public:
  LaunchMemory(Submit &Work, ResourceTables &Tables, LaunchFootprint *Touched)
      : Work(Work), Tables(Tables), Touched(Touched) {}

  void watch(uint64_t Address, uint64_t Size, bool Writes);
  const BufferRange *findBuffer(uint32_t Handle);
  void fetch(Descriptors &To, Mali::ResourceKind Kind, uint32_t Handle);

  /// Why the core found nothing at an address or a handle.
  Error Failure = Error::success();

private:
  template <typename T> std::optional<T> keepFailure(Expected<T> Result) {
    if (Result)
      return std::move(*Result);
    if (!Failure)
      Failure = Result.takeError();
    else
      consumeError(Result.takeError());
    return std::nullopt;
  }

  Submit &Work;
  ResourceTables &Tables;
  LaunchFootprint *Touched;
  HandleMap<BufferRange> Buffers;
  std::list<Image> Layouts;
};

} // namespace

void LaunchMemory::watch(uint64_t Address, uint64_t Size, bool Writes) {
  if (keepFailure(Work.access(Address, Size,
                              Writes ? Access::ShaderWrite : Access::Read)) &&
      Touched)
    (Writes ? Touched->Written : Touched->Read).add(Address, Size);
}

const BufferRange *LaunchMemory::findBuffer(uint32_t Handle) {
  if (auto Found = Buffers.find(Handle); Found != Buffers.end())
    return &Found->second;
  std::optional<BufferRange> Range = keepFailure(Tables.buffer(Handle));
  return Range ? &(Buffers[Handle] = *Range) : nullptr;
}

void LaunchMemory::fetch(Descriptors &To, Mali::ResourceKind Kind,
                         uint32_t Handle) {
  if (Kind == Mali::ResourceKind::Sampler) {
    if (std::optional<Sampler> State = keepFailure(Tables.sampler(Handle)))
      To.Samplers[Handle] = *State;
    return;
  }
  bool IsStorage = Kind == Mali::ResourceKind::Image;
  std::optional<ImageView> View =
      keepFailure(IsStorage ? Tables.image(Handle) : Tables.texture(Handle));
  if (!View)
    return;
  const Image *Layout = &Layouts.emplace_back(std::move(View->Layout));
  if (IsStorage) {
    To.Images[Handle] = {Layout, View->Address, {}};
    return;
  }

  auto Texels =
      keepFailure(Work.access(View->Address, View->Size, Access::Read));
  if (!Texels)
    return;
  To.Textures[Handle] = {Layout, View->Address, *Texels};
  if (Touched)
    Touched->Read.add(View->Address, View->Size);
  if (std::optional<uint64_t> Stale =
          Work.Unseen.findOverlap(View->Address, View->Size))
    Work.GPU.violate("M4", formatv("texture {0:x} has the byte at {1:x}, which "
                                   "an earlier launch wrote, and the "
                                   "texture cache was not invalidated",
                                   Handle, *Stale));
}

Error ComputeLaunch::run(Submit &Work, LaunchFootprint *Touched) {
  Board &GPU = Work.GPU;
  uint64_t Threads = SaturatingMultiply<uint64_t>(
      uint64_t(LocalSize[0]) * LocalSize[1], LocalSize[2]);
  if (uint32_t Most = GPU.Model.largestWorkgroup(State.Registers);
      Threads > Most)
    return fault(
        "D4",
        "a workgroup has {0} threads, and with {1} registers the limit is {2}",
        Threads, State.Registers, Most);
  if (Error E = findCode(Work, State.Code))
    return E;
  if (Error E = readUniforms(Work, Uniforms, UniformSlots, State.Uniforms))
    return E;
  if (Error E = readLocalStorage(Work, LocalStorage, State))
    return E;
  State.CoreID = GPU.Model.coreSpan() - 1;

  LaunchMemory Between(Work, *Tables, Touched);
  Descriptors Bound;
  Bound.Core = cantFail(getCoreInfo(GPU.Model.Core));
  Bound.Fetch = [&](Mali::ResourceKind Kind, uint32_t Handle) {
    Between.fetch(Bound, Kind, Handle);
  };
  State.FetchBuffer = [&](uint32_t Handle) {
    return Between.findBuffer(Handle);
  };
  Memory &Mem = Work.space().Mem;
  Mem.Watch = [&](uint64_t Address, uint64_t Size, bool Writes) {
    Between.watch(Address, Size, Writes);
  };
  scope_exit StopWatching([&] { Mem.Watch = nullptr; });

  MachineOptions Options = GPU.Options.Machine;
  Options.Seed = GPU.Random();
  Options.MaxSteps = Work.stepsLeft();
  Options.Stop = &GPU.IsStopping;
  Options.Warn = [&](StringRef Text) { GPU.warnOfCode(Text); };
  auto Core = Machine::create(GPU.Model.Core, State, Mem, std::move(Options));
  ResourceUnit Unit(Bound);
  Error Outcome =
      Core ? (*Core)->dispatch(Groups, LocalSize, &Unit) : Core.takeError();
  uint64_t Executed = Core ? (*Core)->executed() : 0;
  GPU.Statistics.Executed += Executed;

  if (Between.Failure) {
    consumeError(std::move(Outcome));
    return std::move(Between.Failure);
  }
  if (Touched)
    Work.Unseen.merge(Touched->Written);
  if (!Outcome)
    return Work.spend(Executed);
  return handleErrors(std::move(Outcome), [&](const RuleError &Broken) {
    return Broken.Rule == "S" ? Work.spend(UINT64_MAX)
                              : translate(Broken, State);
  });
}

} // namespace mali::sim
