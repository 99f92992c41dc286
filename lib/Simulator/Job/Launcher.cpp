//===-- Launcher.cpp - The part of a driver -------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launcher.h"
#include "../Graphics/Conversion.h"
#include "mali/Launch/Failure.h"
#include "mali/Launch/Printf.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using Mali::SystemValueKind;

namespace mali::sim {

using Bytes = std::vector<uint8_t>;

static Words floatWords(ArrayRef<float> Values) {
  Words Result;
  for (float Value : Values)
    Result.push_back(bit_cast<uint32_t>(Value));
  return Result;
}

/// The fields of a texture descriptor that shaders read.
static std::array<uint32_t, 8> describeTexture(const Image &Texture) {
  std::array<uint32_t, 8> Descriptor = {};
  constexpr uint32_t TextureType = 2;
  Descriptor[0] = TextureType;
  Descriptor[1] = (Texture.Width - 1) | (Texture.Height - 1) << 16;
  Descriptor[2] = (Texture.Levels - 1) << 16;
  Descriptor[3] = Log2_32(Texture.Samples) << 13;
  Descriptor[6] = Texture.layers() - 1;
  Descriptor[7] = Texture.dimensions() == 3 ? Texture.Slices - 1 : 0;
  return Descriptor;
}

static std::array<uint32_t, 8> describeBuffer(BufferRange Range) {
  constexpr uint32_t SimpleBufferType = 0x19;
  // Word 5 is the high half of the size from v11, and zero before.
  return {SimpleBufferType,
          Lo_32(Range.Size),
          Lo_32(Range.Address),
          Hi_32(Range.Address),
          0,
          Hi_32(Range.Size)};
}

/// Valhall code reads descriptors as buffers of table 62.
static void exposeDescriptorTables(PreparedProgram &Prepared, Memory &Mem) {
  constexpr uint32_t TableOfTables = 62, DescriptorBytes = 32;
  std::map<uint32_t, Bytes> Tables;
  auto Expose = [&](uint32_t Handle, ArrayRef<uint32_t> Descriptor) {
    if (uint32_t Index = Handle & 0xffffff;
        Index < ProgramResources::MaxDescriptors)
      writeWords(Tables[Handle >> 24], Index * DescriptorBytes, Descriptor);
  };
  for (const auto &[Handle, Range] : Prepared.State.Buffers)
    Expose(Handle, describeBuffer(Range));
  for (const auto *Kind : {&Prepared.Tables.Textures, &Prepared.Tables.Images})
    for (const auto &[Handle, Bound] : *Kind)
      Expose(Handle, describeTexture(*Bound.Layout));

  // A record may bring the table that its driver made.
  for (const auto &[Table, Contents] : Tables)
    Prepared.State.Buffers.try_emplace(
        Mali::makeHandle(TableOfTables, Table),
        BufferRange{Mem.allocate(Contents, "a descriptor table", false),
                    Contents.size()});
}

/// An input attachment with no image is the render target of the same number.
static Expected<Words> findAttachment(const ProgramInfo &Info,
                                      uint32_t Resource, uint32_t Element,
                                      const Framebuffer *Output,
                                      const CoreInfo &Core) {
  uint32_t Location = Info.Resources[Resource].Index + Element;
  if (!Output || !Output->Targets.count(Location))
    return missingBinding(Info, Resource, Element,
                          "an image, or render target " +
                              std::to_string(Location) + ",");
  PixelFormat Format = Output->Targets.at(Location).Pixels.Format;
  return Words{Location, Conversion{Format, naturalFormat(Format)}.encode(
                             Core.Architecture)};
}

Expected<Words> LaunchState::drawValue(const ProgramInfo &Info,
                                       const CoreInfo &Core,
                                       const Mali::SystemValue &Value,
                                       uint32_t Element) const {
  switch (Value.Kind) {
  case SystemValueKind::ViewportScale:
    return floatWords(View.Scale);
  case SystemValueKind::ViewportOffset:
    return floatWords(View.Offset);
  case SystemValueKind::FirstVertex:
    return Words{Core.isBifrost() ? FirstVertex : 0};
  case SystemValueKind::BaseVertex:
    return Words{FirstVertex};
  case SystemValueKind::NoPerspectiveMask:
    return Words{Value.Argument ? Hi_32(NoPerspectiveMask)
                                : Lo_32(NoPerspectiveMask)};
  case SystemValueKind::AttachmentSource:
    return findAttachment(Info, Value.Argument, Element, Output, Core);
  case SystemValueKind::Multisampled:
    return Words{Output && Output->Samples > 1};
  case SystemValueKind::TargetConversion:
    if (Value.Argument == 254 || Value.Argument == 255) {
      RegisterFormat Type =
          Value.Argument == 255 ? RegisterFormat::F32 : RegisterFormat::U32;
      return Words{
          Conversion{formatOf(Type, 1), Type}.encode(Core.Architecture)};
    }
    for (const Mali::RenderTarget &Target : Info.Targets)
      if (Target.Location == Value.Argument && Output &&
          Output->Targets.count(Target.Location))
        return Words{Conversion{
            Output->Targets.at(Target.Location).Pixels.Format, Target.Type}
                         .encode(Core.Architecture)};
    return failure("there is no render target {0}", Value.Argument);
  case SystemValueKind::ViewIndex:
    return Words{ViewIndex.value_or(0)};
  case SystemValueKind::Multiview:
    return Words{ViewIndex ? ~0u : 0};
  case SystemValueKind::DrawsPoints:
    return Words{DrawsPoints ? ~0u : 0};
  default:
    return Words(getSystemValueSize(Value.Kind) / 4, 0);
  }
}

void Launcher::forEachBinding(
    function_ref<void(Binding &, PlacedValue &, const std::string &)> Visit) {
  for (auto &[Point, Given] : Inputs.Resources)
    Visit(Given, Placed.Resources[Point], Point.name());
  Placed.Arguments.resize(Inputs.Arguments.size());
  for (auto [I, Given] : enumerate(Inputs.Arguments))
    Visit(Given, Placed.Arguments[I], "arg" + std::to_string(I));
}

Error Launcher::loadShader(Shader &Code) {
  LoadedShader &Where = Loaded[&Code];
  Where.Text =
      Code.Address ? *Code.Address : Mem.allocate(Code.Text, "the code", false);
  Mali::GlobalSegment &Globals = Code.Info.Globals;
  if (Globals.Size == 0)
    return Error::success();
  if (Globals.Size > MaxBufferBytes)
    return failure("the global variables take over {0} bytes", MaxBufferBytes);
  if (Error E = Globals.verify())
    return E;
  Globals.Bytes.resize(Globals.Size);
  Where.Globals = Mem.allocate(Globals.Bytes, "the global variables", true);
  relocateGlobals(Globals, Mem.bytes(Where.Globals, Globals.Size),
                  Where.Globals, Where.Text);
  return Error::success();
}

Error Launcher::load(ArrayRef<Shader *> Shaders) {
  // Fixed addresses come first, and then the code, whose address is thus the
  // same in every launch.
  for (auto &[Point, Given] : Inputs.Resources)
    if (Given.Address && Given.Bytes)
      if (Error E = Mem.map(*Given.Address, *Given.Bytes, Point.name(), false))
        return E;
  for (Shader *Code : Shaders)
    if (Code->Address)
      if (Error E = Mem.map(*Code->Address, Code->Text, "the code", false))
        return E;
  for (Shader *Code : Shaders)
    if (!Loaded.count(Code))
      if (Error E = loadShader(*Code))
        return E;

  forEachBinding([&](Binding &Given, PlacedValue &Where,
                     const std::string &Name) {
    if (Given.Bytes) {
      Where.BufferAddress = Given.Address
                                ? *Given.Address
                                : Mem.allocate(*Given.Bytes, Name, false);
      Where.Bytes = *Given.Bytes;
    }
    if (Given.Texture) {
      Where.TextureAddress = Mem.allocate(Given.Texture->Bytes, Name, false);
      Where.Texture = &*Given.Texture;
    }
    Where.Filtering = Given.Filtering;
  });
  Placed.PushConstants = Inputs.PushConstants;
  return Error::success();
}

void Launcher::finish() {
  if (PrintfBuffer)
    formatPrintfBuffer(
        Mem.findRegion(PrintfBuffer)->Bytes,
        [&](uint64_t Address) { return Mem.bytesFrom(Address); }, Run.Printed,
        [&](StringRef Text) {
          if (Run.Options.Warn)
            Run.Options.Warn(Text);
        });
  auto CopyBack = [&](uint64_t Address, Bytes &To) {
    copy(Mem.findRegion(Address)->Bytes, To.begin());
  };
  forEachBinding([&](Binding &Given, PlacedValue &Where, const std::string &) {
    if (Given.Bytes)
      CopyBack(Where.BufferAddress, *Given.Bytes);
    if (Given.Texture)
      CopyBack(Where.TextureAddress, Given.Texture->Bytes);
  });
  for (auto &[Code, Where] : Loaded) {
    if (!Where.Globals)
      continue;
    CopyBack(Where.Globals, Code->Info.Globals.Bytes);
    Code->Info.Globals.Pointers.clear();
  }
}

Error Launcher::withoutEffects(function_ref<Error()> Body) {
  SmallVector<std::pair<uint64_t, Bytes>> Saved;
  forEachBinding([&](Binding &, PlacedValue &Where, const std::string &) {
    for (uint64_t Address : {Where.BufferAddress, Where.TextureAddress})
      if (Address)
        Saved.emplace_back(Address, Mem.findRegion(Address)->Bytes.vec());
  });
  Error Outcome = Body();
  for (const auto &[Address, Contents] : Saved)
    copy(Contents, Mem.findRegion(Address)->Bytes.begin());
  return Outcome;
}

Program Launcher::describe(const Shader &Code, unsigned Index) const {
  const ProgramInfo &Info = Code.Info.Programs[Index];
  Program P;
  P.Code = {Loaded.find(&Code)->second.Text + Code.Ranges[Index].Offset,
            Code.Ranges[Index].Size};
  constexpr Stage Stages[] = {Stage::Compute, Stage::Vertex, Stage::Fragment,
                              Stage::Blend};
  P.Kind = Stages[unsigned(Info.Stage)];
  P.Registers = Info.Registers;
  // The descriptor can ask only for these; messages fill the low ones.
  P.Preload = Info.PreloadMask & maskLeadingOnes<uint64_t>(16);
  P.PreloadedMessages = Info.Messages.size();
  for (auto [I, Message] : enumerate(ArrayRef(Info.Messages).take_front(2))) {
    unsigned Components = Message.Kind == Mali::PreloadKind::Texture
                              ? 4
                              : std::min(Message.Components, 4u);
    P.Preload |=
        maskTrailingOnes<uint64_t>(countWords(Message.Type, Components))
        << 4 * I;
  }
  P.EntryWaits = Info.EntryWaits;
  P.EarlyTests = Info.EarlyFragmentTests;
  P.FlushMode = unsigned(Info.Flush);
  P.MergesWorkgroups = Info.AllowMergingWorkgroups;
  if (Code.InfoFrom == Shader::Origin::Note)
    P.Declared = {Info.ReadsDepth || Info.ReadsStencil,
                  Info.ReadsTile,
                  Info.ReadsCoverage,
                  Info.CentroidVarying,
                  Info.EarlyWait,
                  Info.EarlyVarying};
  P.AllowsBarrier = Info.HasBarrier || Code.InfoFrom != Shader::Origin::Note;
  P.TLSSize = Info.TLSSize;
  P.WLSSize = Info.WLSSize;
  for (const Mali::PushWord &Word : Info.Push)
    P.Uniforms.push_back(Word.Literal.value_or(0));
  P.Buffers = Code.CapturedBuffers;
  return P;
}

BufferRange
Launcher::placeUniformBuffer(const ProgramResources::UniformBuffer &Buffer) {
  const PlacedValue *Given = Buffer.Given;
  // Valhall can write through a descriptor, so such a buffer is not copied.
  if (Given && Mem.findRegion(Given->BufferAddress)->Writable)
    return {Given->BufferAddress, Given->Bytes->size()};
  Bytes Contents = Given ? Given->Bytes->vec() : Buffer.Contents;
  uint64_t Size = alignTo(Contents.size(), ProgramResources::UniformUnit);
  Contents.resize(Size);
  return {Mem.allocate(std::move(Contents), Buffer.Name, false), Size};
}

Expected<ArrayRef<uint8_t>> Launcher::runPreamble(const Shader &Code,
                                                  unsigned Index,
                                                  const ProgramInfo &Served) {
  size_t Size = 4 * Served.Push.size();
  auto [Known, IsNew] = PreambleResults.try_emplace(
      {&Code.Info.Programs[Index], State.DrawsPoints});
  if (!IsNew)
    return Mem.findRegion(Known->second)->Bytes;

  // A signalling NaN, which no arithmetic gives.
  constexpr uint32_t Untouched = 0xffa5c3e1;
  Bytes Initial;
  writeWords(Initial, 0, SmallVector<uint32_t>(Size / 4, Untouched));
  Known->second = UniformsAddress = Mem.allocate(Initial, "the uniforms", true);
  auto Prepared = prepare(Code, Index);
  if (!Prepared)
    return Prepared.takeError();
  auto Core = Machine::create(Code.Info.Core, std::move(Prepared->State), Mem,
                              Run.Options);
  if (!Core)
    return Core.takeError();
  if (Error E = (*Core)->dispatch({1, 1, 1}, {1, 1, 1}))
    return std::move(E);
  if (Run.Costs)
    for (const auto &[Address, Cost] : (*Core)->profile())
      Run.Costs->Preambles += Cost;

  // A driver may have put the other words there already.
  ArrayRef<uint8_t> Written = Mem.findRegion(Known->second)->Bytes;
  for (auto [Place, Word] : enumerate(Served.Push))
    if (!Served.isPreambleResult(Word) &&
        Written.slice(4 * Place, 4) != ArrayRef(Initial).take_front(4))
      return failure("it writes uniform {0}, which is not a result", Place);
  return Written;
}

Expected<PreparedProgram> Launcher::prepare(const Shader &Code,
                                            unsigned Index) {
  Expected<CoreInfo> Core = getCoreInfo(Code.Info.Core);
  if (!Core)
    return Core.takeError();
  const ProgramInfo &Info = Code.Info.Programs[Index];
  if (!PrintfBuffer && needsSystemValue(Info, SystemValueKind::PrintfAddress)) {
    PrintfBuffer =
        Mem.allocate(Bytes(PrintfBufferBytes), "the buffer of printf", true);
    resetPrintfBuffer(Mem.findRegion(PrintfBuffer)->Bytes);
  }
  auto DrawValue = [&](const Mali::SystemValue &Value, uint32_t Element) {
    return State.drawValue(Info, *Core, Value, Element);
  };
  const LoadedShader &Where = Loaded.find(&Code)->second;
  auto Needs = ProgramResources::build(Info, Core->isBifrost(), Placed,
                                       {State.Size, State.Piece, Where.Text,
                                        Where.Globals, PrintfBuffer,
                                        UniformsAddress, DrawValue});
  if (!Needs)
    return Needs.takeError();

  if (std::optional<unsigned> Preamble = Code.Info.findPreamble(Info)) {
    auto Written = runPreamble(Code, *Preamble, Info);
    if (!Written)
      return locate("preamble", Written.takeError());
    takePreambleResults(Info, *Written, Needs->Uniforms);
  }

  PreparedProgram Result{describe(Code, Index), {*Core, {}, {}, {}, {}}};
  Result.State.Uniforms = std::move(Needs->Uniforms);
  Result.State.WLSSize = Needs->WLSSize;
  Result.State.MergesWorkgroups = Needs->MergesWorkgroups;
  for (uint64_t Address : Needs->Written)
    Mem.findRegion(Address)->Writable = true;
  for (auto &[Handle, Buffer] : Needs->Buffers)
    Result.State.Buffers[Handle] = placeUniformBuffer(Buffer);
  auto Bind = [&](const PlacedValue *Given) {
    return BoundImage{Given->Texture, Given->TextureAddress,
                      Mem.findRegion(Given->TextureAddress)->Bytes};
  };
  for (auto [Handle, Given] : Needs->Textures)
    Result.Tables.Textures[Handle] = Bind(Given);
  for (auto [Handle, Given] : Needs->Images)
    Result.Tables.Images[Handle] = Bind(Given);
  Result.Tables.Samplers = std::move(Needs->Samplers);
  if (!Core->isBifrost())
    exposeDescriptorTables(Result, Mem);
  return Result;
}

void Launcher::addToProfile(const Machine &Core, Profile &Costs) const {
  std::map<uint64_t, ExecutedCost> ByAddress = Core.profile();
  // A blend shader is in another object than its caller.
  for (const auto &[Code, Where] : Loaded) {
    auto &ByOffset = Costs.Programs[Code->File];
    for (const auto &[Address, Cost] : ByAddress)
      if (uint64_t Offset = Address - Where.Text; Offset < Code->Text.size())
        ByOffset[Offset] += Cost;
  }
}

Error Launcher::withMachine(const Shader &Code, Program State,
                            function_ref<Error(Machine &)> Body) {
  auto Core =
      Machine::create(Code.Info.Core, std::move(State), Mem, Run.Options);
  if (!Core)
    return Core.takeError();
  Error Outcome = Body(**Core);
  Run.Executed += (*Core)->executed();
  if (Run.Costs)
    addToProfile(**Core, *Run.Costs);
  return Outcome;
}

} // namespace mali::sim
