//===-- Object.cpp - Loading Mali objects from C --------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mali-c/Object.h"
#include "Errors.h"
#include "Utils/MaliObject.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace llvm::Mali;

// The two sets of enumerations are converted by value. Both grow at their
// ends, so their last members show whether they still agree.
#define SAME(C, Cxx) static_assert(static_cast<int>(C) == static_cast<int>(Cxx))
SAME(MaliStageBlend, Stage::Blend);
SAME(MaliVariantPreamble, Variant::Preamble);
SAME(MaliFlushAll, FlushMode::All);
SAME(MaliTypeU16, ComponentType::U16);
SAME(MaliResourceInputAttachment, ResourceKind::InputAttachment);
SAME(MaliBufferPreambleResults, BufferKind::PreambleResults);
SAME(MaliSystemCores, SystemValueKind::Last);
SAME(MaliArgumentSampler, ArgumentKind::Sampler);
SAME(MaliVaryingLayer, VaryingKind::Layer);
SAME(MaliInterpolationNoPerspective, Interpolation::NoPerspective);
SAME(MaliMessageTexture, PreloadKind::Texture);
#undef SAME

static MaliResource convert(const Resource &R) {
  return {MaliResourceKind(R.Kind),
          R.Name.c_str(),
          R.Set,
          R.Binding,
          R.ArraySize,
          R.Table,
          R.Index,
          R.SamplerState.has_value(),
          R.SamplerState.value_or(0)};
}

static MaliBuffer convert(const Buffer &B) {
  return {
      MaliBufferKind(B.Kind), B.Handle, B.Size, B.Resource, B.Element, B.Bound};
}

static MaliSystemValue convert(const SystemValue &V, const ProgramInfo &Info) {
  return {MaliSystemValueKind(V.Kind), V.Argument, V.Offset,
          Info.countElements(V), getSystemValueSize(V.Kind)};
}

static MaliPushWord convert(const PushWord &W) {
  return {W.Handle, W.Offset, W.Literal.has_value(), W.Literal.value_or(0)};
}

static MaliArgument convert(const KernelArgument &A) {
  return {MaliArgumentKind(A.Kind),
          A.Name.c_str(),
          A.TypeName.c_str(),
          A.Offset,
          A.Size,
          A.PointeeAlign,
          A.Resource};
}

static MaliAttribute convert(const VertexAttribute &A) {
  return {A.Location, A.Table, A.Index, MaliComponentType(A.Type),
          A.Components};
}

static MaliVarying convert(const Varying &V) {
  return {MaliVaryingKind(V.Kind),
          V.Location,
          V.Table,
          V.Index,
          V.Offset,
          MaliComponentType(V.Type),
          V.Components,
          MaliInterpolation(V.Mode)};
}

static MaliTarget convert(const RenderTarget &T) {
  return {T.Location,    MaliComponentType(T.Type),
          T.Components,  T.Written,
          T.Read,        T.DualSource,
          T.ReturnOffset};
}

static MaliMessage convert(const MessagePreload &M) {
  return {MaliMessageKind(M.Kind),
          M.VaryingIndex,
          MaliComponentType(M.Type),
          M.Components,
          M.TextureIndex,
          M.Skip,
          M.ZeroLOD};
}

static MaliPointerInitializer convert(const PointerInitializer &P) {
  return {P.Offset, P.Target, P.InText};
}

static uint32_t getFlags(const ProgramInfo &Info) {
  return Info.HasBarrier * MaliHasBarrier |
         Info.NeedsHelpers * MaliNeedsHelpers |
         Info.WritesMemory * MaliWritesMemory |
         Info.ReadsClock * MaliReadsClock | Info.Robust * MaliIsRobust |
         Info.AllowMergingWorkgroups * MaliAllowMergingWorkgroups |
         Info.NonUniformWorkgroups * MaliNonUniformWorkgroups |
         Info.WritesPointSize * MaliWritesPointSize |
         Info.WritesLayer * MaliWritesLayer |
         Info.WritesDepth * MaliWritesDepth |
         Info.WritesStencil * MaliWritesStencil |
         Info.WritesCoverage * MaliWritesCoverage |
         Info.CanDiscard * MaliCanDiscard |
         Info.EarlyFragmentTests * MaliEarlyFragmentTests |
         Info.SampleShading * MaliSampleShading |
         Info.ReadsFragCoord * MaliReadsFragCoord |
         Info.ReadsPointCoord * MaliReadsPointCoord |
         Info.ReadsFace * MaliReadsFace |
         Info.ReadsPrimitiveID * MaliReadsPrimitiveID |
         Info.UsesVaryingDescriptors * MaliUsesVaryingDescriptors |
         Info.ReadsDepth * MaliReadsDepth |
         Info.ReadsStencil * MaliReadsStencil | Info.ReadsTile * MaliReadsTile |
         Info.ReadsCoverage * MaliReadsCoverage |
         Info.CentroidVarying * MaliCentroidVarying |
         Info.EarlyWait * MaliEarlyWait | Info.EarlyVarying * MaliEarlyVarying;
}

struct MaliObject {
  std::unique_ptr<MemoryBuffer> File;
  ProgramObject Contents;
  BumpPtrAllocator Arena;
  MaliObjectInfo Info = {};

  void describe();

private:
  const MaliProgram *describe(const ProgramInfo &From,
                              ProgramObject::Range Code);

  template <typename From, typename To, typename... Context>
  void convertAll(const std::vector<From> &Values, const To *&Array,
                  size_t &Count, const Context &...More) {
    To *Next = Arena.Allocate<To>(Values.size());
    Array = Next;
    Count = Values.size();
    for (const From &Value : Values)
      *Next++ = convert(Value, More...);
  }
};

const MaliProgram *MaliObject::describe(const ProgramInfo &From,
                                        ProgramObject::Range Code) {
  MaliProgram &To = *new (Arena) MaliProgram();
  To.Name = From.Name.c_str();
  To.Entry = From.entry().data();
  To.Stage = MaliStage(From.Stage);
  To.Variant = MaliVariant(From.Variant);
  To.CodeOffset = Code.Offset;
  To.CodeSize = Code.Size;
  To.PreloadMask = From.PreloadMask;
  To.Flags = getFlags(From);
  To.Registers = From.Registers;
  To.TLSSize = From.TLSSize;
  To.WLSSize = From.WLSSize;
  To.EntryWaits = From.EntryWaits;
  To.VaryingStride = From.VaryingStride;
  To.Flush = MaliFlushMode(From.Flush);
  llvm::copy(From.WorkgroupSize, To.WorkgroupSize);
  convertAll(From.Resources, To.Resources, To.NumResources);
  convertAll(From.Buffers, To.Buffers, To.NumBuffers);
  convertAll(From.SystemValues, To.SystemValues, To.NumSystemValues, From);
  convertAll(From.Push, To.Push, To.NumPush);
  convertAll(From.Arguments, To.Arguments, To.NumArguments);
  convertAll(From.Attributes, To.Attributes, To.NumAttributes);
  convertAll(From.Varyings, To.Varyings, To.NumVaryings);
  convertAll(From.Targets, To.Targets, To.NumTargets);
  convertAll(From.Messages, To.Messages, To.NumMessages);
  auto *Qualifiers = Arena.Allocate<MaliArgumentQualifiers>(To.NumArguments);
  for (auto [Index, Argument] : enumerate(From.Arguments))
    Qualifiers[Index] = {Argument.Qualifiers.c_str(), Argument.Access.c_str()};
  To.ArgumentQualifiers = Qualifiers;
  To.KernelAttributes = From.KernelAttributes.c_str();
  To.Partner = From.Partner.c_str();
  return &To;
}

void MaliObject::describe() {
  const ObjectInfo &From = Contents.Info;
  Info.Core = From.Core.c_str();
  Info.Code = Contents.Text.data();
  Info.CodeSize = Contents.Text.size();

  auto *Programs = Arena.Allocate<const MaliProgram *>(From.Programs.size());
  for (auto [Index, Program] : enumerate(From.Programs))
    Programs[Index] = describe(Program, Contents.Ranges[Index]);
  Info.Programs = Programs;
  Info.NumPrograms = From.Programs.size();

  Info.GlobalsSize = From.Globals.Size;
  Info.GlobalsAlign = From.Globals.Align;
  Info.GlobalsBytes = From.Globals.Bytes.data();
  Info.NumGlobalsBytes = From.Globals.Bytes.size();
  convertAll(From.Globals.Pointers, Info.Pointers, Info.NumPointers);
}

MaliObject *MaliObjectOpen(const void *Bytes, size_t Size, char *Error,
                           size_t ErrorSize) {
  auto Object = std::make_unique<MaliObject>();
  Object->File = MemoryBuffer::getMemBufferCopy(
      StringRef(static_cast<const char *>(Bytes), Size));
  if (auto E = ProgramObject::read(*Object->File).moveInto(Object->Contents))
    return mali::failWith(std::move(E), Error, ErrorSize);
  Object->describe();
  return Object.release();
}

const MaliObjectInfo *MaliObjectGetInfo(const MaliObject *Object) {
  return &Object->Info;
}

void MaliObjectClose(MaliObject *Object) { delete Object; }
