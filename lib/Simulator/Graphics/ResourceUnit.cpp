//===-- ResourceUnit.cpp - Textures and images ----------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ResourceUnit.h"
#include "Rule.h"

using namespace llvm;
using namespace llvm::Mali;

namespace mali::sim {

char BrokenRule::ID;

/// The machine drops writes to this address, and reads zero from it.
static constexpr uint64_t NullTexel = uint64_t(1) << 63;

void ResourceUnit::execute(Message &M) {
  handleAllErrors(
      serve(M), [&](const BrokenRule &E) { M.fail(E.Rule, E.Text); },
      [&](const ErrorInfoBase &E) { M.fail(rule::Operand, E.message()); });
}

Error ResourceUnit::serve(Message &M) {
  switch (M.desc().Op) {
  case OpLD_TEX:
  case OpLD_ATTR_TEX:
  case OpLEA_ATTR_TEX:
    return accessImage(M);
  case OpLEA_TEX:
    return isBifrost() ? unsimulated() : accessImage(M);
  case OpLD_CVT:
  case OpST_CVT:
    return accessConverted(M);
  case OpTEX_SINGLE:
  case OpTEX_FETCH:
  case OpTEX_GATHER:
  case OpTEX_GRADIENT:
    return runValhallTexture(M);
  case OpTEXS_2D:
  case OpTEXS_CUBE:
    return runShortTexture(M);
  case OpTEXC:
    return runGeneralTexture(M);
  case OpTEX_DUAL:
  case OpVAR_TEX_DUAL:
  case OpVAR_TEX_BUF_DUAL:
    return unsimulated();
  default:
    return broken(rule::WrongStage, "this stage cannot send the message");
  }
}

Error ResourceUnit::unsimulated() {
  return broken(rule::Operand, "what this form does is not known");
}

Error ResourceUnit::checkQuads() const {
  return broken(rule::WholeQuad,
                "only a fragment shader can compute a level of detail");
}

Expected<uint32_t> ResourceUnit::descriptorHandle(Message &M,
                                                  unsigned Source) const {
  if (Source >= M.desc().NumSources) {
    // Four bits reach tables 0 to 11 and 60 to 63.
    unsigned Table = modifier(M, OpName::table);
    return Tables.handle(Table < 12 ? Table : Table + 48,
                         modifier(M, OpName::index) |
                             modifier(M, OpName::attribute_index));
  }
  std::optional<uint32_t> Handle;
  for (unsigned Lane : lanesOf(M.active())) {
    uint32_t Own = M.require(M.source(Source, Lane), "the descriptor index");
    if (Handle.value_or(Own) != Own)
      return broken(rule::DivergentIndex,
                    "the descriptor index is {0:x} in one lane and {1:x} in "
                    "another",
                    *Handle, Own);
    Handle = Own;
  }
  return Handle.value_or(0);
}

Error ResourceUnit::checkTable(const Message &M, BifrostTable Default,
                               BifrostTable Wanted) const {
  const MCInst *Select = M.tableSelect();
  int64_t Table =
      Select ? getModifier(*Select, OpName::table) : int64_t(Default);
  if (!isBifrost() || Table == Wanted)
    return Error::success();
  return broken(rule::Descriptor, "the descriptor is in table attribute_{0}",
                Wanted + 1);
}

Expected<RegisterFormat> ResourceUnit::registerFormat(const Message &M,
                                                      PixelFormat Memory) {
  switch (modifier(M, OpName::register_format)) {
  case FormatAuto:
    return naturalFormat(Memory);
  case FormatF32:
    return RegisterFormat::F32;
  case FormatF16:
    return RegisterFormat::F16;
  case FormatS32:
    return RegisterFormat::S32;
  case FormatU32:
    return RegisterFormat::U32;
  case FormatS16:
    return RegisterFormat::S16;
  case FormatU16:
    return RegisterFormat::U16;
  default:
    return unsimulated();
  }
}

unsigned ResourceUnit::components(const Message &M) {
  return modifier(M, OpName::vecsize) + 1;
}

Expected<Conversion> ResourceUnit::conversion(Message &M,
                                              Word Descriptor) const {
  auto Result = Conversion::decode(M.require(Descriptor, "the conversion"));
  if (!Result || isBifrost())
    return Result;
  if (Error E = registerFormat(M, Result->Format).moveInto(Result->Registers))
    return std::move(E);
  return Result;
}

void ResourceUnit::setResult(Message &M, unsigned Lane, ArrayRef<Word> Values) {
  for (auto [N, Value] : enumerate(Values))
    M.setResult(N, Lane, Value);
}

void ResourceUnit::setResult(Message &M, unsigned Lane,
                             ArrayRef<uint32_t> Values, bool Defined) {
  for (auto [N, Bits] : enumerate(Values))
    M.setResult(N, Lane, Defined ? Word{Bits, 0} : Word::undefined());
}

void ResourceUnit::setAddress(Message &M, unsigned Lane, uint64_t Address,
                              Conversion Format, bool Defined) const {
  setResult(M, Lane,
            Words{Lo_32(Address), Hi_32(Address),
                  Format.encode(Tables.Core.Architecture)},
            Defined);
}

Texel ResourceUnit::readTexel(Message &M, unsigned Lane, Conversion Format,
                              unsigned Components, unsigned Needed) {
  unsigned Bits = formatOf(Format.Registers).Bits;
  Words Registers;
  for (unsigned N = 0; N != countWords(Format.Registers, Components); ++N) {
    Word Value = M.staging(N, Lane);
    int Wanted =
        std::clamp<int>(std::min(Needed, Components) * Bits - 32 * N, 0, 32);
    if (Value.Undefined & maskTrailingOnes<uint32_t>(Wanted))
      M.warn(rule::UndefinedOutput, "an undefined value is written");
    // All ones is a NaN at either width.
    Registers.push_back(Value.Bits | Value.Undefined);
  }
  return fromRegisters(Registers, Format.Registers, Components, Format.Format);
}

static std::optional<uint64_t> findTexel(const Image &Layout, uint32_t First,
                                         uint32_t Second, bool IsBifrost) {
  uint32_t X = First & 0xffff, Y = First >> 16, Z = Second & 0xffff, Sample = 0;
  uint32_t Fourth = Second >> 16;
  if (IsBifrost) {
    // There is no fourth axis, and the samples of a layer are slices.
    if (Fourth)
      return std::nullopt;
    Sample = Z % Layout.Samples;
    Z /= Layout.Samples;
  } else {
    if (Layout.Samples > 1)
      Sample = std::exchange(Z, 0);
    if (Layout.Shape == ImageShape::Volume ? Fourth : Z)
      return std::nullopt;
    Z |= Fourth;
  }
  return Layout.texelOffset({X, Y, Z}, 0, Sample);
}

Error ResourceUnit::accessImage(Message &M) {
  bool IsLoad = M.desc().Op == OpLD_TEX || M.desc().Op == OpLD_ATTR_TEX;
  if (Error E = checkTable(M, IsLoad ? Attributes : Varyings, Attributes))
    return E;
  Expected<uint32_t> Handle = descriptorHandle(M, 2);
  if (!Handle)
    return Handle.takeError();
  const BoundImage *Found = Tables.findImage(*Handle);
  if (!Found)
    return broken(rule::Descriptor, "there is no image {0:x}", *Handle);
  const Image &Layout = *Found->Layout;
  Expected<RegisterFormat> Type = registerFormat(M, Layout.Format);
  if (!Type)
    return Type.takeError();

  for (unsigned Lane : lanesOf(M.active())) {
    OperandReader Operands(M, Lane);
    auto Offset =
        findTexel(Layout, Operands.source(0), Operands.source(1), isBifrost());
    uint64_t Address =
        Offset && Operands.defined() ? Found->Address + *Offset : NullTexel;
    Conversion Format{Layout.Format, *Type};
    if (IsLoad)
      setResult(M, Lane, load(M, Lane, Address, Format), Operands.defined());
    else
      setAddress(M, Lane, Address, Format, Operands.defined());
  }
  return Error::success();
}

Words ResourceUnit::load(Message &M, unsigned Lane, uint64_t Address,
                         Conversion Format) {
  static constexpr uint8_t Zeros[sizeof(Texel)] = {};
  ArrayRef<uint8_t> Bytes =
      M.access(Lane, Address, Format.Format.bytes(), false);
  return toRegisters(Format.Format.decode(Bytes.empty() ? Zeros : Bytes.data()),
                     Format.Format, Format.Registers, components(M));
}

Error ResourceUnit::accessConverted(Message &M) {
  bool IsStore = M.desc().Op == OpST_CVT;
  for (unsigned Lane : lanesOf(M.active() & ~(IsStore ? M.helpers() : 0))) {
    Word High = isBifrost() ? M.source(1, Lane) : M.source(0, Lane, 1);
    uint64_t Address = Make_64(M.require(High, "the address"),
                               M.require(M.source(0, Lane), "the address")) +
                       modifier(M, OpName::offset);
    auto Format = conversion(M, M.source(isBifrost() ? 2 : 1, Lane));
    if (!Format)
      return Format.takeError();
    if (!IsStore) {
      setResult(M, Lane, load(M, Lane, Address, *Format));
      continue;
    }
    Texel Value =
        readTexel(M, Lane, *Format, components(M), Format->Format.Channels);
    auto Bytes = M.access(Lane, Address, Format->Format.bytes(), true);
    if (!Bytes.empty())
      Format->Format.encode(Value, Bytes.data());
  }
  return Error::success();
}

Expected<WarpWords> ResourceUnit::sample(Message &M,
                                         const TextureRequest &Request) {
  if (Request.Level == LODSource::Quad)
    if (Error E = checkQuads())
      return std::move(E);
  const TextureLane *First = nullptr;
  for (unsigned Number : lanesOf(M.active())) {
    const TextureLane &Lane = Request.Lanes[Number];
    if (!Lane.Defined)
      continue;
    if (!First)
      First = &Lane;
    if (Lane.Texture != First->Texture || Lane.Sampler != First->Sampler)
      return broken(rule::DivergentIndex,
                    "the lanes name different textures or samplers");
  }
  auto Result = runTexture(Request, Tables, M.active(), M.helpers());
  if (!Result)
    return Result.takeError();
  if (Result->LackedNeighbours)
    M.warn(rule::WholeQuad, "part of a quad is missing for a level of detail");
  return std::move(Result->Registers);
}

Error ResourceUnit::sampleToResult(Message &M, const TextureRequest &Request) {
  Expected<WarpWords> Registers = sample(M, Request);
  if (!Registers)
    return Registers.takeError();
  for (unsigned Lane : lanesOf(M.active()))
    setResult(M, Lane, (*Registers)[Lane]);
  return Error::success();
}

} // namespace mali::sim
