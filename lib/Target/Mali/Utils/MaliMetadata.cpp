//===-- MaliMetadata.cpp - What a driver must be told ---------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliMetadata.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::Mali;

uint32_t Mali::getSystemValueSize(SystemValueKind Kind) {
  switch (Kind) {
  case SystemValueKind::GlobalOffset:
    return 24;
  case SystemValueKind::TextureSize:
  case SystemValueKind::BlendConstants:
    return 16;
  case SystemValueKind::WorkgroupCount:
  case SystemValueKind::WorkgroupSize:
  case SystemValueKind::BaseWorkgroup:
  case SystemValueKind::ViewportScale:
  case SystemValueKind::ViewportOffset:
    return 12;
  case SystemValueKind::GlobalsAddress:
  case SystemValueKind::CodeAddress:
  case SystemValueKind::PrintfAddress:
  case SystemValueKind::StorageBufferAddress:
  case SystemValueKind::UniformBufferAddress:
  case SystemValueKind::ImageFormat:
  case SystemValueKind::DescriptorRange:
  case SystemValueKind::AttachmentSource:
  case SystemValueKind::ArgumentSize:
  case SystemValueKind::UniformsAddress:
  case SystemValueKind::Cores:
    return 8;
  default:
    return 4;
  }
}

static bool belongsToResource(SystemValueKind Kind) {
  return (Kind >= SystemValueKind::StorageBufferAddress &&
          Kind <= SystemValueKind::ImageFormat) ||
         (Kind >= SystemValueKind::SamplerMipMode &&
          Kind <= SystemValueKind::AttachmentSource);
}

static DescriptorTable getDefaultTable(ResourceKind Kind) {
  switch (Kind) {
  case ResourceKind::UniformBuffer:
    return UniformBufferTable;
  case ResourceKind::StorageBuffer:
    return StorageBufferTable;
  case ResourceKind::Texture:
    return TextureTable;
  case ResourceKind::Sampler:
    return SamplerTable;
  case ResourceKind::Image:
    return ImageTable;
  case ResourceKind::InputAttachment:
    return InputAttachmentTable;
  }
  llvm_unreachable("unknown resource kind");
}

static uint32_t findFreeIndex(const ProgramInfo &Info, uint32_t Table) {
  uint32_t Index = 0;
  for (const Resource &R : Info.Resources)
    if (R.Table == Table)
      Index = std::max(Index, R.Index + R.ArraySize);
  for (const Buffer &B : Info.Buffers)
    if (B.Handle >> 24 == Table)
      Index = std::max(Index, B.Handle - makeHandle(Table, 0) + 1);
  return Index;
}

uint32_t ProgramInfo::addResource(Resource R) {
  uint32_t Place = Resources.size();
  if (R.Kind == ResourceKind::UniformBuffer)
    for (uint32_t Element = 0; Element != R.ArraySize; ++Element)
      Buffers.push_back(
          {BufferKind::Uniform, R.handle() + Element, 0, Place, Element});
  Resources.push_back(std::move(R));
  return Place;
}

uint32_t ProgramInfo::findOrAddResource(ResourceKind Kind, uint32_t Set,
                                        uint32_t Binding, uint32_t ArraySize,
                                        StringRef Name) {
  for (auto [Place, R] : enumerate(Resources))
    if (R.Kind == Kind && R.Set == Set && R.Binding == Binding)
      return Place;
  uint32_t Table = getDefaultTable(Kind);
  return addResource({Kind, Name.str(), Set, Binding, ArraySize, Table,
                      findFreeIndex(*this, Table)});
}

bool ProgramInfo::isPreambleResult(const PushWord &Word) const {
  const Buffer *From = Word.Literal ? nullptr : findBuffer(Word.Handle);
  return From && From->Kind == BufferKind::PreambleResults;
}

RenderTarget &ProgramInfo::findOrAddTarget(uint32_t Location) {
  auto Place = partition_point(Targets, [&](const RenderTarget &Target) {
    return Target.Location < Location;
  });
  if (Place == Targets.end() || Place->Location != Location)
    Place = Targets.insert(Place, {Location});
  return *Place;
}

bool ProgramInfo::hasInputAttachment() const {
  return any_of(Resources, [](const Resource &R) {
    return R.Kind == ResourceKind::InputAttachment;
  });
}

void ProgramInfo::recordHandle(ResourceKind Kind, uint32_t Handle) {
  auto HasIt = [&](const Resource &R) {
    return R.Kind == Kind && uint64_t(Handle) - R.handle() < R.ArraySize;
  };
  if ((Kind == ResourceKind::UniformBuffer && findBuffer(Handle)) ||
      any_of(Resources, HasIt))
    return;
  Resource R;
  R.Kind = Kind;
  R.Table = Handle >> 24;
  R.Binding = R.Index = Handle - makeHandle(R.Table, 0);
  addResource(std::move(R));
}

const Buffer *ProgramInfo::findBuffer(uint32_t Handle) const {
  auto It =
      find_if(Buffers, [&](const Buffer &B) { return B.Handle == Handle; });
  return It == Buffers.end() ? nullptr : &*It;
}

const Buffer *ProgramInfo::findBuffer(BufferKind Kind) const {
  auto It = find_if(Buffers, [&](const Buffer &B) { return B.Kind == Kind; });
  return It == Buffers.end() ? nullptr : &*It;
}

Buffer &ProgramInfo::findOrAddBuffer(BufferKind Kind) {
  assert(Kind != BufferKind::Uniform && "add a resource instead");
  if (const Buffer *Found = findBuffer(Kind))
    return Buffers[Found - Buffers.data()];
  uint32_t Index = findFreeIndex(*this, UniformBufferTable);
  Buffers.push_back({Kind, makeHandle(UniformBufferTable, Index)});
  return Buffers.back();
}

uint32_t ProgramInfo::countElements(const SystemValue &Value) const {
  return belongsToResource(Value.Kind)
             ? std::max(Resources[Value.Argument].ArraySize, 1u)
             : 1;
}

bool ProgramInfo::isIndirect(const SystemValue &Value) const {
  return belongsToResource(Value.Kind) &&
         Value.Kind != SystemValueKind::DescriptorRange &&
         Resources[Value.Argument].isUnsized();
}

UniformLocation ProgramInfo::findOrAddSystemValue(SystemValueKind Kind,
                                                  uint32_t Argument) {
  Buffer &Values = findOrAddBuffer(BufferKind::SystemValues);
  for (const SystemValue &Value : SystemValues)
    if (Value.Kind == Kind && Value.Argument == Argument)
      return {Values.Handle, Value.Offset};

  uint32_t Size = getSystemValueSize(Kind);
  uint32_t Offset = alignTo(Values.Size, Size % 8 ? 4 : 8);
  SystemValues.push_back({Kind, Argument, Offset});
  Values.Size = Offset + Size * countElements(SystemValues.back());
  return {Values.Handle, Offset};
}

Error ProgramInfo::verify() const {
  auto NoResource = [](StringRef List, size_t Index, StringRef Key) {
    return createStringError("'" + List + "[" + Twine(Index) + "]." + Key +
                             "': there is no such resource");
  };
  for (auto [Index, B] : enumerate(Buffers))
    if (B.Kind == BufferKind::Uniform && B.Resource >= Resources.size())
      return NoResource("buffers", Index, "resource");
  for (auto [Index, Value] : enumerate(SystemValues))
    if (belongsToResource(Value.Kind) && Value.Argument >= Resources.size())
      return NoResource("system_values", Index, "argument");
  for (auto [Index, Argument] : enumerate(Arguments))
    if (is_contained({ArgumentKind::Image, ArgumentKind::Sampler},
                     Argument.Kind) &&
        Argument.Resource >= Resources.size())
      return NoResource("arguments", Index, "resource");
  if (Variant == Variant::Preamble && Stage != Stage::Compute)
    return createStringError("'stage': a preamble is a compute program");
  return Error::success();
}

Error GlobalSegment::verify() const {
  if (Bytes.size() > Size)
    return createStringError("'bytes': longer than the segment");
  for (auto [Index, Pointer] : enumerate(Pointers))
    if (Size < 8 || Pointer.Offset > Size - 8)
      return createStringError("'pointers[" + Twine(Index) +
                               "].offset': outside the segment");
  return Error::success();
}

std::optional<unsigned>
ObjectInfo::findPreamble(const ProgramInfo &Program) const {
  if (Program.Variant == Variant::Preamble ||
      !Program.findBuffer(BufferKind::PreambleResults))
    return std::nullopt;
  for (auto [Place, Other] : enumerate(Programs))
    if (Other.Variant == Variant::Preamble && Other.entry() == Program.entry())
      return Place;
  return std::nullopt;
}

uint32_t ObjectInfo::findLowestVersion() const {
  auto NeedsHelp = [](const ProgramInfo &Program) {
    return Program.Variant == Variant::Preamble || !Program.Partner.empty();
  };
  return any_of(Programs, NeedsHelp) ? 2 : 1;
}

Error ObjectInfo::verify() const {
  if (Version < 1 || Version > MetadataVersion)
    return createStringError("'version': this reader knows versions 1 to " +
                             Twine(MetadataVersion) + ", not " +
                             Twine(Version));
  if (Version < findLowestVersion())
    return createStringError(
        "'version': a preamble or a partner needs version 2");
  if (Error E = Globals.verify())
    return E;
  for (const ProgramInfo &Program : Programs) {
    if (Error E = Program.verify())
      return createStringError("program '" + Program.Name +
                               "': " + toString(std::move(E)));
    auto IsResult = [&](const PushWord &W) {
      return Program.isPreambleResult(W);
    };
    if (!findPreamble(Program) && any_of(Program.Push, IsResult))
      return createStringError("program '" + Program.Name +
                               "': 'push': there is no preamble");
  }
  return Error::success();
}
