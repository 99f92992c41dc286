//===-- ShaderType.cpp - SPIR-V types and their layouts -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ShaderType.h"
#include "llvm/IR/Type.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace mali::spirv;

/// Beyond any limit, yet safe to align, scale by a location and add.
static constexpr uint64_t Huge = uint64_t(1) << 40;

static uint64_t multiply(uint64_t A, uint64_t B) {
  return std::min(SaturatingMultiply(A, B), Huge);
}

static uint64_t naturalStride(const ShaderType &Element) {
  return alignTo(Element.NaturalSize, Element.NaturalAlign);
}

const ShaderType &ShaderType::component() const {
  return is(spv::OpTypeVector) || is(spv::OpTypeMatrix) ? Element->component()
                                                        : *this;
}

const ShaderType &ShaderType::innermost() const {
  return isArray() ? Element->innermost() : *this;
}

void ShaderType::makeScalar(llvm::Type *Ty) {
  Scalar = Ty;
  // These are the handle of a texture, and that of a sampler or an attachment.
  Scalars = is(spv::OpTypeSampledImage) || isInputAttachment() ? 2 : 1;
  Locations = 1;
  NaturalAlign = Ty->isPointerTy()    ? 8
                 : Ty->isIntegerTy(1) ? 4
                                      : Ty->getScalarSizeInBits() / 8;
  NaturalSize = NaturalAlign * Scalars;
}

void ShaderType::makeSequence(const ShaderType &Of, uint32_t Length) {
  Element = &Of;
  Count = Length;
  Scalars = multiply(Of.Scalars, Length);
  NaturalSize = multiply(naturalStride(Of), Length);
  Locations = isArray() ? multiply(Of.Locations, Length) : 1;
  NaturalAlign = is(spv::OpTypeVector)
                     ? std::min<uint64_t>(PowerOf2Ceil(NaturalSize), 16)
                     : Of.NaturalAlign;
}

void ShaderType::addMember(const ShaderType &Of, const Decorations &Decorated) {
  uint64_t Natural = alignTo(NaturalSize, Of.NaturalAlign);
  Members.push_back({&Of,
                     &Decorated,
                     {Scalars, Natural, Locations * UniformLocationBytes,
                      Decorated.get(spv::DecorationOffset).value_or(Natural)}});
  ++Count;
  Scalars = std::min(Scalars + Of.Scalars, Huge);
  Locations = std::min(Locations + Of.Locations, Huge);
  NaturalSize = std::min(Natural + Of.NaturalSize, Huge);
  NaturalAlign = std::max(NaturalAlign, Of.NaturalAlign);
}

uint64_t Placement::stride() const {
  const ShaderType &Element = *Type->Element;
  if (Rule == Layout::Scalars)
    return Element.Scalars;
  if (Rule == Layout::Locations && !Type->is(spv::OpTypeVector))
    return Type->isArray() ? Element.Locations * UniformLocationBytes
                           : UniformLocationBytes / 4;
  if (Rule == Layout::Explicit) {
    if (Type->ArrayStride)
      return Type->ArrayStride;
    if (MatrixStride && Type->is(spv::OpTypeMatrix))
      return RowMajor ? Type->component().NaturalSize : MatrixStride;
    if (MatrixStride && Type->is(spv::OpTypeVector) && RowMajor)
      return MatrixStride;
  }
  return naturalStride(Element);
}

uint64_t Placement::offsetOf(uint32_t Index) const {
  if (Type->is(spv::OpTypeStruct))
    return Type->Members[Index].Offsets[unsigned(Rule)];
  return Index * stride();
}

Placement Placement::part(uint32_t Index) const {
  if (!Type->is(spv::OpTypeStruct)) {
    Placement Part = *this;
    Part.Type = Type->Element;
    return Part;
  }
  const ShaderType::Member &Member = Type->Members[Index];
  Placement Part(*Member.Type, Rule);
  if (Rule == Layout::Explicit &&
      Member.Type->innermost().is(spv::OpTypeMatrix)) {
    Part.MatrixStride =
        Member.Decorated->get(spv::DecorationMatrixStride).value_or(0);
    Part.RowMajor = Member.Decorated->has(spv::DecorationRowMajor);
  }
  return Part;
}

uint64_t Placement::extent() const {
  if (Type->Scalar)
    return Type->NaturalSize;
  if (!Type->Count)
    return 0;
  uint32_t Last = Type->Count - 1;
  if (Type->is(spv::OpTypeStruct))
    for (uint32_t Index = 0; Index != Type->Count; ++Index)
      if (offsetOf(Index) > offsetOf(Last))
        Last = Index;
  return std::min(offsetOf(Last), Huge) + part(Last).extent();
}

void Placement::forEachScalar(
    uint64_t Offset,
    function_ref<void(const ShaderType &, uint64_t)> Visit) const {
  if (Type->Scalar) {
    uint64_t Step = Rule == Layout::Scalars ? 1 : Type->NaturalAlign;
    for (unsigned Index = 0; Index != Type->Scalars; ++Index)
      Visit(*Type, Offset + Index * Step);
  } else if (Type->Scalars) {
    for (uint32_t Index = 0; Index != Type->Count; ++Index)
      part(Index).forEachScalar(Offset + offsetOf(Index), Visit);
  }
}
