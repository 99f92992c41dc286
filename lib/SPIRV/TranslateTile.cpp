//===-- TranslateTile.cpp - Reads of the tile -----------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A tile image is a descriptor whose handle is the number of a render target.
//
//===----------------------------------------------------------------------===//

#include "TileReads.h"
#include "Translator.h"
#include "llvm/IR/ConstantRange.h"

using namespace llvm;
using namespace mali::spirv;

static constexpr unsigned RenderTargets = 8;

/// Under its relaxed rules, glslang 16 passes a function an element of an array
/// of tile images as a new variable, with the array's location and a longer
/// name. The index is lost. \returns that array, if \p Target is such a one.
static Id findLostArray(const ShaderModule &Source, Id Target, Id Image) {
  auto LocationOf = [&](Id Variable) {
    return Source.decorations(Variable).get(spv::DecorationLocation);
  };
  if (!Source.isFromGlslang())
    return 0;
  for (Inst I : Source.globals()) {
    if (I.opcode() != spv::OpVariable || I[2] != newer::StorageClassTileImage)
      continue;
    Inst Pointee = Source.definition(Source.definition(I[0])[2]);
    std::string Name = Source.name(I[1]);
    if (Pointee.opcode() == spv::OpTypeArray && Pointee[1] == Image &&
        LocationOf(I[1]) == LocationOf(Target) && !Name.empty() &&
        StringRef(Source.name(Target)).starts_with(Name))
      return I[1];
  }
  return 0;
}

Pointer Translator::declareTileImage(Id Target, const ShaderType &Type) {
  Pointer P(Pointer::Kind::Descriptor, Placement(Type, Layout::Explicit));
  for (const ShaderType *T = &Type; T->isArray(); T = T->Element)
    ++P.DescriptorArrays;
  std::string Name = "tile image " + describe(Target);
  std::optional<uint32_t> Location =
      Source.decorations(Target).get(spv::DecorationLocation);
  if (!Type.innermost().isTileImage() || !Type.Scalars)
    fail("invalid SPIR-V: " + Name + " has the wrong type");
  else if (!Location)
    fail(Name + " has no Location");
  else if (*Location + Type.Scalars > RenderTargets)
    fail(Name + " reaches location " + Twine(*Location + Type.Scalars - 1) +
         "; the last one is " + Twine(RenderTargets - 1));
  else if (Id Array = findLostArray(Source, Target, Type.id()))
    fail("glslang loses the index of an element of " + describe(Array) +
         " that is passed to a function; read the tile image in the caller");
  P.Handles.push_back(B.getInt32(Location.value_or(0)));
  return P;
}

/// The targets that \p Handle may name: one, or all those of an array.
static ConstantRange getTargets(Value *Handle) {
  if (auto *Known = dyn_cast<ConstantInt>(Handle))
    return Known->getValue();
  if (auto *Sum = dyn_cast<Instruction>(Handle))
    if (MDNode *Range = Sum->getMetadata(Mali::HandleRangeKind))
      return getConstantRangeFromMetadata(*Range);
  return ConstantRange::getFull(32);
}

void Translator::readTile(Inst I, Intr Read, Value *Target, Value *Sample) {
  const ShaderType &Type = type(I[0]);
  llvm::Type *Scalar = Type.component().Scalar;
  if (!requireStage(Mali::Stage::Fragment, "a read of the tile") || failed())
    return;
  B.setRelaxed(false);
  if (Read != Intr::LoadTile)
    return define(I, call(Read, Sample));

  if (!Scalar || Type.Scalars > 4 ||
      !is_contained({16u, 32u}, Scalar->getScalarSizeInBits()))
    return fail("a colour in the tile has up to four 16- or 32-bit components");
  ConstantRange Targets = getTargets(Target);
  uint64_t First = Targets.getUnsignedMin().getZExtValue();
  uint64_t Last = Targets.getUnsignedMax().getZExtValue();
  if (Last >= RenderTargets)
    return fail("there is no such render target to read");
  Scalars Color;
  for (uint32_t Each = First; Each <= Last; ++Each) {
    // LLVM's integers have no sign, and Bifrost's conversion needs it.
    if (Type.component().isSignedInteger())
      Resources.Info.findOrAddTarget(Each).Type = Mali::ComponentType::S32;
    Scalars Loaded = B.unpack(call(Read, {B.getInt32(Each), Sample},
                                   FixedVectorType::get(Scalar, 4)));
    for (auto [Part, Earlier] : zip(Loaded, Color))
      Part = B.CreateSelect(B.CreateICmpEQ(Target, B.getInt32(Each)), Part,
                            Earlier);
    Color = Loaded;
  }
  define(I, ScalarRef(Color).take_front(Type.Scalars));
}

bool Translator::translateTileCall(Inst I) {
  std::optional<TileRead> Read = findTileRead(Source.name(I[2]));
  if (!Read)
    return false;
  B.setRelaxed(false);
  Value *Sample = B.getInt32(0);
  if (Read->PerSample)
    Sample = call(Intr::SampleId);
  readTile(I, Read->Intrinsic, B.getInt32(constant(I[3])), Sample);
  return true;
}

bool Translator::translateTileRead(Inst I) {
  uint32_t Opcode = I.opcode();
  if (Opcode < newer::OpColorAttachmentRead ||
      Opcode > newer::OpStencilAttachmentRead)
    return false;
  bool IsColor = Opcode == newer::OpColorAttachmentRead;
  Id Sample = I[IsColor ? 3 : 2];
  if ((IsColor && !typeOf(I[2]).isTileImage()) ||
      (Sample && !typeOf(Sample).is(spv::OpTypeInt))) {
    fail("invalid SPIR-V: an operand of " + I.name() + " has the wrong type");
    return true;
  }
  Intr Read = Opcode == newer::OpDepthAttachmentRead ? Intr::LoadTileDepth
                                                     : Intr::LoadTileStencil;
  readTile(I, IsColor ? Intr::LoadTile : Read, IsColor ? scalar(I[2]) : nullptr,
           Sample ? B.toWord(scalar(Sample)) : B.getInt32(0));
  return true;
}
