//===-- Resources.cpp - What a note asks of a driver ----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mali/Launch/Resources.h"
#include "mali/Launch/Failure.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::support;
using Mali::ArgumentKind;
using Mali::BufferKind;
using Mali::ResourceKind;
using Mali::SystemValueKind;

namespace mali::launch {

using Bytes = std::vector<uint8_t>;

static constexpr auto MaxUniformBytes = ProgramResources::MaxUniformBytes;
static constexpr auto UniformUnit = ProgramResources::UniformUnit;

std::string BindingPoint::name() const {
  std::string Name = "binding";
  if (Set)
    Name += std::to_string(Set) + ".";
  Name += std::to_string(Binding);
  if (Element)
    Name += "[" + std::to_string(Element) + "]";
  return Name;
}

void writeWords(Bytes &To, size_t Offset, ArrayRef<uint32_t> Values) {
  To.resize(std::max(To.size(), Offset + 4 * Values.size()));
  for (auto [I, Value] : enumerate(Values))
    endian::write32le(&To[Offset + 4 * I], Value);
}

void takePreambleResults(const ProgramInfo &Program, ArrayRef<uint8_t> Written,
                         MutableArrayRef<uint32_t> Uniforms) {
  for (auto [Place, Word] : enumerate(Program.Push))
    if (Program.isPreambleResult(Word) && 4 * Place < Written.size())
      Uniforms[Place] = endian::read32le(&Written[4 * Place]);
}

bool needsSystemValue(const ProgramInfo &Program, SystemValueKind Kind) {
  return any_of(Program.SystemValues, [&](const Mali::SystemValue &Value) {
    return Value.Kind == Kind;
  });
}

Error missingBinding(const ProgramInfo &Program, uint32_t Resource,
                     uint32_t Element, StringRef What) {
  const Mali::Resource &R = Program.Resources[Resource];
  return failure("{0} needs {1} for {2}{3}", Program.entry(), What,
                 BindingPoint{R.Set, R.Binding, Element}.name(),
                 R.Name.empty() ? "" : " (" + R.Name + ")");
}

void relocateGlobals(const Mali::GlobalSegment &Globals,
                     MutableArrayRef<uint8_t> Segment, uint64_t GlobalsAddress,
                     uint64_t CodeAddress) {
  for (const Mali::PointerInitializer &Pointer : Globals.Pointers)
    endian::write64le(Segment.slice(Pointer.Offset, 8).data(),
                      Pointer.Target +
                          (Pointer.InText ? CodeAddress : GlobalsAddress));
}

static Words split(uint64_t Value) { return {Lo_32(Value), Hi_32(Value)}; }

/// cl_channel_order and cl_channel_type.
static Words openCLFormat(PixelFormat Format) {
  constexpr uint32_t Orders[] = {0x10B0, 0x10B2, 0x10B4, 0x10B5};
  // The narrowest type of each ChannelKind; floats start at 16 bits.
  constexpr uint32_t Types[] = {0x10D2, 0x10D0, 0x10DA, 0x10D7, 0x10DD - 1};
  return {Orders[Format.Channels - 1],
          Types[unsigned(Format.Kind)] + Log2_32(Format.channelBytes())};
}

/// From the bits of a sampler_t.
static Sampler openCLSampler(uint32_t Bits) {
  constexpr uint32_t Normalized = 1, Linear = 0x20;
  constexpr Wrap Modes[] = {Wrap::ClampToEdge, Wrap::ClampToEdge,
                            Wrap::ClampToBorder, Wrap::Repeat,
                            Wrap::MirroredRepeat};
  Sampler State;
  State.Normalized = Bits & Normalized;
  State.Wraps.fill(Modes[(Bits >> 1 & 7) % std::size(Modes)]);
  State.Minify = State.Magnify =
      Bits & Linear ? Filter::Linear : Filter::Nearest;
  return State;
}

namespace {

class ResourceBuilder {
public:
  ResourceBuilder(const ProgramInfo &Info, bool IsBifrost,
                  const PlacedBindings &Inputs, const LaunchValues &Values)
      : Info(Info), IsBifrost(IsBifrost), Inputs(Inputs), Values(Values),
        Resources(Info.Resources), Buffers(Info.Buffers) {}

  Expected<ProgramResources> build();

private:
  const PlacedValue *findBinding(uint32_t Resource, uint32_t Element) const;
  void placeUnsizedArrays();
  void bindDescriptors();
  Error placeArgument(const Mali::KernelArgument &Argument,
                      const PlacedValue &Given, Bytes &Buffer);
  Expected<Bytes> buildArguments();
  Expected<Words> resourceValue(SystemValueKind Kind, uint32_t Resource,
                                uint32_t Element);
  Words gridOrigin(const Mali::SystemValue &Value) const;
  Words workgroupSize(uint32_t Which) const;
  Expected<Words> systemValue(const Mali::SystemValue &Value, uint32_t Element);
  Expected<Bytes> buildSystemValues();
  Expected<ProgramResources::UniformBuffer>
  buildBuffer(const Mali::Buffer &Buffer);
  std::string nameOf(const Mali::Buffer &Buffer) const;
  Error bindAndPush(const Mali::Buffer &Buffer);

  const ProgramInfo &Info;
  bool IsBifrost;
  const PlacedBindings &Inputs;
  const LaunchValues &Values;
  /// The note's, once each unsized array has a place and a length.
  std::vector<Mali::Resource> Resources;
  std::vector<Mali::Buffer> Buffers;
  ProgramResources Result;
};

} // namespace

const PlacedValue *ResourceBuilder::findBinding(uint32_t Resource,
                                                uint32_t Element) const {
  for (auto [Argument, Given] : zip(Info.Arguments, Inputs.Arguments))
    if ((Argument.Kind == ArgumentKind::Image ||
         Argument.Kind == ArgumentKind::Sampler) &&
        Argument.Resource == Resource)
      return &Given;
  const Mali::Resource &R = Info.Resources[Resource];
  auto Found = Inputs.Resources.find({R.Set, R.Binding, Element});
  return Found == Inputs.Resources.end() ? nullptr : &Found->second;
}

/// Each goes behind all else in its table, and ends at its last bound element.
void ResourceBuilder::placeUnsizedArrays() {
  for (auto [Place, R] : enumerate(Resources)) {
    if (!R.isUnsized())
      continue;
    for (const Mali::Resource &Other : Resources)
      if (Other.Table == R.Table || Other.Kind == R.Kind)
        R.Index = std::max(R.Index, Other.Index + Other.ArraySize);
    for (const Mali::Buffer &Other : Buffers)
      if (Other.Handle >> 24 == R.Table)
        R.Index = std::max(R.Index, (Other.Handle & 0xffffff) + 1);
    for (const Mali::VertexAttribute &Other : Info.Attributes)
      if (R.Kind == ResourceKind::Image)
        R.Index = std::max(R.Index, Other.Index + 1);

    for (const auto &[Point, Given] : Inputs.Resources) {
      if (Point.Set != R.Set || Point.Binding != R.Binding)
        continue;
      R.ArraySize = std::max(R.ArraySize, SaturatingAdd(Point.Element, 1u));
      if (R.Kind == ResourceKind::UniformBuffer)
        Buffers.push_back({BufferKind::Uniform, R.handle() + Point.Element, 0,
                           uint32_t(Place), Point.Element});
    }
  }
}

void ResourceBuilder::bindDescriptors() {
  for (auto [Place, R] : enumerate(Resources)) {
    for (uint32_t Element = 0; Element != R.ArraySize; ++Element) {
      const PlacedValue *Given = findBinding(Place, Element);
      uint32_t Handle = getHandle(IsBifrost, R.Table, R.Index + Element);
      if (R.Kind == ResourceKind::Sampler)
        Result.Samplers[Handle] = R.SamplerState
                                      ? openCLSampler(*R.SamplerState)
                                  : Given ? Given->Filtering.value_or(Sampler())
                                          : Sampler();
      if (!Given)
        continue;
      if (R.Kind == ResourceKind::StorageBuffer && Given->Bytes)
        Result.Written.push_back(Given->BufferAddress);
      if (R.Kind == ResourceKind::Texture && Given->Texture)
        Result.Textures[Handle] = Given;
      if (R.Kind == ResourceKind::Image && Given->Texture) {
        Result.Images[Handle] = Given;
        Result.Written.push_back(Given->TextureAddress);
      }
    }
  }
}

Error ResourceBuilder::placeArgument(const Mali::KernelArgument &Argument,
                                     const PlacedValue &Given, Bytes &Buffer) {
  auto Store = [&](uint64_t Value) {
    for (unsigned I = 0; I != std::min(Argument.Size, 8u); ++I)
      Buffer[Argument.Offset + I] = Value >> 8 * I;
    return Error::success();
  };
  if (Argument.Kind == ArgumentKind::Image ||
      Argument.Kind == ArgumentKind::Sampler) {
    bool IsImage = Argument.Kind == ArgumentKind::Image;
    if (IsImage ? !Given.Texture : !Given.Filtering)
      return failure("expected {0}", IsImage ? "an image" : "a sampler");
    return Store(Info.Resources[Argument.Resource].handle());
  }
  if (Given.Texture || Given.Filtering)
    return failure("an image or a sampler is given for a value or a pointer");

  size_t Size = Given.Bytes ? Given.Bytes->size() : 0;
  if (Argument.Kind == ArgumentKind::Value) {
    // A vector of three has the size of one of four.
    if (Size != Argument.Size && 4 * Size != 3 * size_t(Argument.Size))
      return failure("expected {0} bytes, not {1}", Argument.Size, Size);
    if (Size)
      copy(*Given.Bytes, &Buffer[Argument.Offset]);
    return Error::success();
  }
  if (Argument.Kind == ArgumentKind::LocalPointer) {
    uint64_t Offset =
        alignTo(uint64_t(Result.WLSSize), std::max(Argument.PointeeAlign, 1u));
    if (Offset + Size > MaxBufferBytes)
      return failure("there is too much local memory");
    Result.WLSSize = Offset + Size;
    Result.MergesWorkgroups = false;
    return Store(Offset);
  }
  if (Given.Bytes && Argument.Kind == ArgumentKind::GlobalPointer)
    Result.Written.push_back(Given.BufferAddress);
  return Store(Given.BufferAddress);
}

Expected<Bytes> ResourceBuilder::buildArguments() {
  Bytes Buffer;
  for (auto [I, Argument, Given] :
       enumerate(Info.Arguments, Inputs.Arguments)) {
    uint64_t End = uint64_t(Argument.Offset) + Argument.Size;
    if (End > MaxUniformBytes)
      return failure("the arguments take over {0} bytes", MaxUniformBytes);
    Buffer.resize(std::max<size_t>(Buffer.size(), End));
    if (Error E = placeArgument(Argument, Given, Buffer))
      return locate(
          "argument " + Twine(I) +
              (Argument.Name.empty() ? "" : " (" + Argument.Name + ")"),
          std::move(E));
  }
  return Buffer;
}

Expected<Words> ResourceBuilder::resourceValue(SystemValueKind Kind,
                                               uint32_t Resource,
                                               uint32_t Element) {
  const PlacedValue *Given = findBinding(Resource, Element);
  if (!Given && Info.Resources[Resource].isUnsized())
    return Words(getSystemValueSize(Kind) / 4, 0);
  if (Kind == SystemValueKind::StorageBufferAddress ||
      Kind == SystemValueKind::UniformBufferAddress ||
      Kind == SystemValueKind::StorageBufferSize) {
    if (!Given || !Given->Bytes)
      return missingBinding(Info, Resource, Element, "a buffer");
    if (Kind != SystemValueKind::StorageBufferSize)
      return split(Given->BufferAddress);
    if (!isUInt<32>(Given->Bytes->size()))
      return missingBinding(Info, Resource, Element, "a buffer below 4 GiB");
    return Words{uint32_t(Given->Bytes->size())};
  }
  if (!Given || !Given->Texture)
    return missingBinding(Info, Resource, Element, "an image");
  const Image &Texture = *Given->Texture;
  if (Kind == SystemValueKind::TextureLevels)
    return Words{Texture.Levels};
  if (Kind == SystemValueKind::TextureSamples)
    return Words{Texture.Samples};
  if (Kind == SystemValueKind::ImageFormat)
    return openCLFormat(Texture.Format);
  return Words{Texture.Width, Texture.Height,
               Texture.dimensions() == 3 ? Texture.Slices : 1,
               Texture.layers()};
}

Words ResourceBuilder::gridOrigin(const Mali::SystemValue &Value) const {
  bool IsThread = Value.Argument == Mali::FirstThreadOrigin;
  Words Origin;
  for (auto [Group, Local, Offset] :
       zip(Values.Piece.First, Values.Size.LocalSize, Values.Size.Offset)) {
    if (Value.Kind == SystemValueKind::BaseWorkgroup)
      Origin.push_back(IsThread ? Group * Local : Group);
    else
      Origin.append(split(Offset + (IsThread ? Group * Local : 0)));
  }
  return Origin;
}

Words ResourceBuilder::workgroupSize(uint32_t Which) const {
  if (Which == Mali::OwnWorkgroup)
    return Words(ArrayRef(Values.Piece.LocalSize));
  Words Size(ArrayRef(Values.Size.LocalSize));
  if (Which == Mali::LastWorkgroup)
    for (auto [Extent, Missing] : zip(Size, Values.Size.Missing))
      Extent -= Missing;
  return Size;
}

Expected<Words> ResourceBuilder::systemValue(const Mali::SystemValue &Value,
                                             uint32_t Element) {
  switch (Value.Kind) {
  case SystemValueKind::WorkgroupCount:
    return Words(ArrayRef(Values.Size.Groups));
  case SystemValueKind::WorkgroupSize:
    return workgroupSize(Value.Argument);
  case SystemValueKind::BaseWorkgroup:
  case SystemValueKind::GlobalOffset:
    return gridOrigin(Value);
  case SystemValueKind::WorkDimensions:
    return Words{Values.Size.Dimensions};
  case SystemValueKind::GlobalsAddress:
    return split(Values.GlobalsAddress);
  case SystemValueKind::CodeAddress:
    return split(Values.CodeAddress);
  case SystemValueKind::UniformsAddress:
    return split(Values.UniformsAddress);
  case SystemValueKind::Cores:
    return Words{static_cast<uint32_t>(popcount(Values.CoreMask)),
                 Log2_64(Values.CoreMask)};
  case SystemValueKind::PrintfAddress:
    return split(Values.PrintfAddress);
  case SystemValueKind::StorageBufferAddress:
  case SystemValueKind::StorageBufferSize:
  case SystemValueKind::UniformBufferAddress:
  case SystemValueKind::TextureSize:
  case SystemValueKind::TextureLevels:
  case SystemValueKind::TextureSamples:
  case SystemValueKind::ImageFormat:
    return resourceValue(Value.Kind, Value.Argument, Element);
  case SystemValueKind::SamplerMipMode: {
    const PlacedValue *Given = findBinding(Value.Argument, Element);
    Filter Mip =
        (Given ? Given->Filtering : std::nullopt).value_or(Sampler()).Mip;
    return Words{to_underlying(Mip == Filter::Linear    ? Mali::MipMode::Linear
                               : Mip == Filter::Nearest ? Mali::MipMode::Nearest
                                                        : Mali::MipMode::None)};
  }
  case SystemValueKind::DescriptorRange:
    return Words{Resources[Value.Argument].handle(),
                 Resources[Value.Argument].ArraySize};
  case SystemValueKind::ArgumentSize: {
    if (Value.Argument >= Inputs.Arguments.size())
      return failure("there is no argument {0}", Value.Argument);
    const PlacedValue &Given = Inputs.Arguments[Value.Argument];
    return split(Given.Bytes ? Given.Bytes->size() : 0);
  }
  case SystemValueKind::AttachmentSource:
    if (findBinding(Value.Argument, Element))
      return Words{~0u, 0};
    [[fallthrough]];
  default:
    if (!Values.DrawValue)
      return failure("only a draw has the system value {0}",
                     getName(Value.Kind));
    return Values.DrawValue(Value, Element);
  }
}

Expected<Bytes> ResourceBuilder::buildSystemValues() {
  Bytes Buffer;
  uint64_t End = 0;
  for (const Mali::SystemValue &Value : Info.SystemValues)
    End =
        std::max(End, Value.Offset + uint64_t(getSystemValueSize(Value.Kind)) *
                                         Info.countElements(Value));
  for (const Mali::SystemValue &Value : Info.SystemValues) {
    uint64_t Size = getSystemValueSize(Value.Kind), Start = Value.Offset;
    uint32_t Elements = Info.countElements(Value);
    if (Info.isIndirect(Value)) {
      Elements = Resources[Value.Argument].ArraySize;
      Start = alignTo(End, UniformUnit);
      End = Start + Size * Elements;
    }
    if (End > MaxUniformBytes)
      return failure("the system values take over {0} bytes", MaxUniformBytes);
    if (Info.isIndirect(Value))
      writeWords(Buffer, Value.Offset, uint32_t(Start));
    for (uint32_t Element = 0; Element != Elements; ++Element) {
      Expected<Words> Contents = systemValue(Value, Element);
      if (!Contents)
        return Contents.takeError();
      writeWords(Buffer, Start + Size * Element, *Contents);
    }
  }
  return Buffer;
}

std::string ResourceBuilder::nameOf(const Mali::Buffer &Buffer) const {
  if (Buffer.Kind == BufferKind::Uniform) {
    const Mali::Resource &R = Info.Resources[Buffer.Resource];
    return BindingPoint{R.Set, R.Binding, Buffer.Element}.name();
  }
  return Buffer.Kind == BufferKind::Arguments       ? "the arguments"
         : Buffer.Kind == BufferKind::PushConstants ? "the push constants"
                                                    : "the system values";
}

Expected<ProgramResources::UniformBuffer>
ResourceBuilder::buildBuffer(const Mali::Buffer &Buffer) {
  ProgramResources::UniformBuffer Built{
      nameOf(Buffer), nullptr, {}, Buffer.Size};
  if (Buffer.Kind == BufferKind::Uniform) {
    Built.Given = findBinding(Buffer.Resource, Buffer.Element);
    if (!Built.Given || !Built.Given->Bytes)
      return missingBinding(Info, Buffer.Resource, Buffer.Element, "a buffer");
    return Built;
  }
  Expected<Bytes> Contents =
      Buffer.Kind == BufferKind::Arguments      ? buildArguments()
      : Buffer.Kind == BufferKind::SystemValues ? buildSystemValues()
                                                : Inputs.PushConstants.vec();
  if (Error E = std::move(Contents).moveInto(Built.Contents))
    return std::move(E);
  return Built;
}

Error ResourceBuilder::bindAndPush(const Mali::Buffer &Buffer) {
  auto IsPushed = [&](const Mali::PushWord &Word) {
    return !Word.Literal && Word.Handle == Buffer.Handle;
  };
  if (Buffer.Kind == BufferKind::PreambleResults ||
      (Buffer.Kind == BufferKind::Uniform && !Buffer.Bound &&
       none_of(Info.Push, IsPushed)))
    return Error::success();

  Expected<ProgramResources::UniformBuffer> Built = buildBuffer(Buffer);
  if (!Built)
    return Built.takeError();
  ArrayRef<uint8_t> Contents =
      Built->Given ? *Built->Given->Bytes : ArrayRef(Built->Contents);
  for (auto [Word, Uniform] : zip(Info.Push, Result.Uniforms)) {
    if (!IsPushed(Word))
      continue;
    if (uint64_t(Word.Offset) + 4 > alignTo(Contents.size(), UniformUnit) &&
        !Info.Robust)
      return failure("{0} reads offset {1} of {2}, but {3} bytes are given",
                     Info.entry(), Word.Offset, Built->Name, Contents.size());
    for (size_t At = Word.Offset; At < Contents.size() && At - Word.Offset < 4;
         ++At)
      Uniform |= uint32_t(Contents[At]) << 8 * (At - Word.Offset);
  }
  Built->Contents.resize(alignTo(Built->Contents.size(), UniformUnit));
  if (Buffer.Bound)
    Result.Buffers[getHandle(IsBifrost, Buffer.Handle >> 24,
                             Buffer.Handle & 0xffffff)] = std::move(*Built);
  return Error::success();
}

Expected<ProgramResources> ResourceBuilder::build() {
  if (Info.Arguments.size() != Inputs.Arguments.size())
    return failure("{0} takes {1} arguments, but {2} are given", Info.entry(),
                   Info.Arguments.size(), Inputs.Arguments.size());
  placeUnsizedArrays();
  for (const Mali::Resource &R : Resources)
    if (uint64_t(R.Index) + R.ArraySize > ProgramResources::MaxDescriptors)
      return failure("a table has over {0} descriptors",
                     ProgramResources::MaxDescriptors);
  for (const Mali::PushWord &Word : Info.Push) {
    if (!Word.Literal && !Info.findBuffer(Word.Handle))
      return failure("the push map names buffer {0:x}, which the note lacks",
                     Word.Handle);
    Result.Uniforms.push_back(Word.Literal.value_or(0));
  }
  Result.WLSSize = Info.WLSSize;
  Result.MergesWorkgroups = Info.AllowMergingWorkgroups;

  bindDescriptors();
  for (const Mali::Buffer &Buffer : Buffers)
    if (Error E = bindAndPush(Buffer))
      return std::move(E);
  return std::move(Result);
}

Expected<ProgramResources> ProgramResources::build(const ProgramInfo &Program,
                                                   bool IsBifrost,
                                                   const PlacedBindings &Inputs,
                                                   const LaunchValues &Values) {
  return ResourceBuilder(Program, IsBifrost, Inputs, Values).build();
}

} // namespace mali::launch
