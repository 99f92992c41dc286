//===-- ResourceTable.cpp - Bindings to descriptors -----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ResourceTable.h"
#include "mali/SPIRV/Binary.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace mali::spirv;

/// Valhall has 64 tables, and the hardware keeps the last three.
static constexpr uint32_t MaxTables = 61;
/// For one entry point. It also keeps the record of its resources small.
static constexpr uint32_t MaxDescriptors = 1 << 16;
static constexpr uint32_t MaxBindings = 1024;
/// Bifrost numbers uniform buffers in a byte. Two numbers are left for push
/// constants and system values.
static constexpr uint32_t MaxUniformBuffers = 253;

static Mali::ResourceKind toResourceKind(DescriptorKind Kind) {
  switch (Kind) {
  case DescriptorKind::UniformBuffer:
    return Mali::ResourceKind::UniformBuffer;
  case DescriptorKind::StorageBuffer:
    return Mali::ResourceKind::StorageBuffer;
  case DescriptorKind::Texture:
    return Mali::ResourceKind::Texture;
  case DescriptorKind::Sampler:
    return Mali::ResourceKind::Sampler;
  case DescriptorKind::Image:
    return Mali::ResourceKind::Image;
  }
  llvm_unreachable("covered switch");
}

Error ResourceTable::place(const Key &Where, Binding &What,
                           const ResourceMap &Map) {
  auto [Set, Number, Kind] = Where;
  Mali::ResourceKind Recorded = toResourceKind(Kind);
  uint32_t &Place = What.Place;
  if (What.Unsized)
    What.Count = 0;
  if (!Map) {
    Place =
        Info.findOrAddResource(Recorded, Set, Number, What.Count, What.Name);
  } else {
    Expected<DescriptorSlot> Slot = Map({Kind, Set, Number, What.Count});
    if (!Slot)
      return Slot.takeError();
    if (Slot->Table >= MaxTables || Slot->Index > (1 << 24) - What.Count)
      return makeError("the resource map puts set " + Twine(Set) +
                       ", binding " + Twine(Number) + " at table " +
                       Twine(Slot->Table) + ", index " + Twine(Slot->Index) +
                       ", which no handle can name");
    Place = Info.addResource({Recorded, What.Name, Set, Number, What.Count,
                              Slot->Table, Slot->Index});
  }
  What.Handle = Info.Resources[Place].handle();
  if (Kind == DescriptorKind::UniformBuffer)
    for (Mali::Buffer &Buffer :
         MutableArrayRef(Info.Buffers).take_back(What.Count))
      Buffer.Size = What.Size;
  return Error::success();
}

Error ResourceTable::place(const ResourceMap &Map, LLVMContext &Context) {
  uint64_t Descriptors = 0, UniformBuffers = 0;
  for (const auto &[Where, What] : Bindings) {
    Descriptors += What.Count;
    if (std::get<DescriptorKind>(Where) == DescriptorKind::UniformBuffer)
      UniformBuffers += What.Count;
  }
  auto Check = [](uint64_t Count, uint32_t Limit, StringRef What) -> Error {
    if (Count <= Limit)
      return Error::success();
    return makeError("the shader uses " + Twine(Count) + " " + What +
                     "; the limit is " + Twine(Limit));
  };
  if (Error E = Check(Bindings.size(), MaxBindings, "bindings"))
    return E;
  if (Error E = Check(Descriptors, MaxDescriptors, "descriptors"))
    return E;
  if (Error E = Check(UniformBuffers, MaxUniformBuffers, "uniform buffers"))
    return E;

  // Combined images and samplers come first, so that both halves get the same
  // small index, as the short forms of the texture instructions require.
  for (bool Combined : {true, false})
    for (auto &[Where, What] : Bindings)
      if (What.Combined == Combined)
        if (Error E = place(Where, What, Map))
          return E;
  findConstantBuffers();
  separateRestrictBuffers(Context);
  return Error::success();
}

/// An application may bind one buffer twice, to work in place.
void ResourceTable::findConstantBuffers() {
  bool WritesAnywhere = any_of(Bindings, [](const auto &Entry) {
    return std::get<DescriptorKind>(Entry.first) ==
               DescriptorKind::StorageBuffer &&
           Entry.second.Writable && !Entry.second.Restrict;
  });
  for (Binding &What : make_second_range(Bindings))
    What.Constant = !What.Writable && (What.Restrict || !WritesAnywhere);
}

/// Each Restrict buffer gets an alias scope that all other buffers are outside.
void ResourceTable::separateRestrictBuffers(LLVMContext &Context) {
  SmallVector<Binding *> Buffers;
  for (auto &[Where, What] : Bindings)
    if (std::get<DescriptorKind>(Where) == DescriptorKind::StorageBuffer)
      Buffers.push_back(&What);
  if (Buffers.size() < 2)
    return;

  MDBuilder Builder(Context);
  MDNode *Domain = Builder.createAliasScopeDomain("buffers");
  SmallVector<Metadata *> Scopes;
  for (auto [Index, Buffer] : enumerate(Buffers))
    Scopes.push_back(Buffer->Restrict ? Builder.createAliasScope(
                                            std::to_string(Index), Domain)
                                      : nullptr);
  for (auto [Buffer, Own] : zip(Buffers, Scopes)) {
    SmallVector<Metadata *> Others;
    for (Metadata *Scope : Scopes)
      if (Scope && Scope != Own)
        Others.push_back(Scope);
    if (Own)
      Buffer->Aliasing.Scope = MDNode::get(Context, Own);
    if (!Others.empty())
      Buffer->Aliasing.NoAlias = MDNode::get(Context, Others);
  }
}

uint32_t ResourceTable::pushConstants(uint32_t Size) {
  Mali::Buffer &Buffer = Info.findOrAddBuffer(Mali::BufferKind::PushConstants);
  Buffer.Size = std::max(Buffer.Size, Size);
  return Buffer.Handle;
}

Expected<uint32_t> ResourceTable::inputAttachment(const Binding &Texture,
                                                  uint32_t Index) {
  if (Texture.Unsized || Index >= MaxDescriptors)
    return makeError("input attachment '" + Texture.Name +
                     "' needs a length, and an index below " +
                     Twine(MaxDescriptors));
  Mali::Resource Attachment = Info.Resources[Texture.Place];
  Attachment.Kind = Mali::ResourceKind::InputAttachment;
  Attachment.Table = Mali::InputAttachmentTable;
  Attachment.Index = Index;
  Info.addResource(Attachment);
  return Attachment.handle();
}

Expected<uint32_t> ResourceTable::anySampler(const ResourceMap &Map) {
  for (const Mali::Resource &R : Info.Resources)
    if (R.Kind == Mali::ResourceKind::Sampler && !R.isUnsized())
      return R.handle();
  Binding Sampler;
  Sampler.Count = 1;
  if (Error E =
          place({FetchSamplerSet, 0, DescriptorKind::Sampler}, Sampler, Map))
    return std::move(E);
  return Sampler.Handle;
}
