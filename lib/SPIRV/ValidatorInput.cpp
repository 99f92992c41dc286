//===-- ValidatorInput.cpp - A module that any validator knows ------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Front ends extend SPIR-V faster than installed validators learn of it. The
// validator therefore gets a copy without what cannot change the meaning, and
// with older forms standing in for newer ones. All else is still checked, and
// the translator checks the types that a stand-in hides.
//
//===----------------------------------------------------------------------===//

#include "Newer.h"
#include "mali/SPIRV/Binary.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <spirv/unified1/OpenCL.std.h>

using namespace llvm;
using namespace mali::spirv;

static constexpr unsigned BoundWord = 3;

static bool isNewerMode(uint32_t Mode) {
  return is_contained(
      {newer::ModeNonCoherentColorRead, newer::ModeNonCoherentDepthRead,
       newer::ModeNonCoherentStencilRead, newer::ModeQuadDerivatives,
       newer::ModeRequireFullQuads, newer::ModeMaximallyReconverges,
       newer::ModeFPFastMathDefault},
      Mode);
}

static bool isLeftOut(Inst I, ArrayRef<Id> NonSemanticSets) {
  switch (I.opcode()) {
  case spv::OpCapability:
    return I[0] != newer::CapabilityTileImageColorReadAccessEXT &&
           !newer::getCapabilityName(I[0]).empty();
  case spv::OpExecutionMode:
  case spv::OpExecutionModeId:
    return isNewerMode(I[1]);
  case spv::OpExtInstImport:
    return is_contained(NonSemanticSets, I[0]);
  case spv::OpExtInst:
    return is_contained(NonSemanticSets, I[2]);
  case spv::OpDecorate:
    return I[1] == spv::DecorationRelaxedPrecision ||
           I[1] == spv::DecorationFPFastMathMode;
  case spv::OpDecorateId:
    // It serves reflection, and later validators added a rule on its order.
    return I[1] == spv::DecorationCounterBuffer;
  case spv::OpSource:
  case spv::OpSourceContinued:
  case spv::OpSourceExtension:
  case spv::OpName:
  case spv::OpMemberName:
  case spv::OpModuleProcessed:
  case spv::OpLine:
  case spv::OpNoLine:
    return true;
  default:
    return false;
  }
}

/// Makes a tile image an arrayed input attachment. Vulkan has none of those, so
/// the type cannot repeat one of the module's.
static void replaceTileImage(Inst I, MutableArrayRef<uint32_t> Operands) {
  switch (I.opcode()) {
  case spv::OpCapability:
    if (I[0] == newer::CapabilityTileImageColorReadAccessEXT)
      Operands[0] = spv::CapabilityInputAttachment;
    break;
  case spv::OpTypeImage:
    if (I[2] == newer::DimTileImageData && I.size() > 4) {
      Operands[2] = spv::DimSubpassData;
      Operands[4] = 1;
    }
    break;
  case spv::OpTypePointer:
  case spv::OpVariable:
    if (unsigned At = I.opcode() == spv::OpVariable ? 2 : 1;
        I[At] == newer::StorageClassTileImage)
      Operands[At] = spv::StorageClassUniformConstant;
    break;
  default:
    break;
  }
}

/// Whether \p I is OpenCL's printf with an array of characters as its format,
/// which older validators refuse.
static bool printsArray(Inst I, function_ref<Inst(Id)> Find) {
  if (I.opcode() != spv::OpExtInst || I[3] != OpenCLLIB::Printf ||
      Find(I[2]).string(1) != "OpenCL.std")
    return false;
  Inst Pointer = Find(Find(I[4]).resultType()), Array = Find(Pointer[2]),
       Element = Find(Array[1]);
  return Pointer.opcode() == spv::OpTypePointer &&
         Pointer[1] == spv::StorageClassUniformConstant &&
         Array.opcode() == spv::OpTypeArray &&
         Element.opcode() == spv::OpTypeInt && Element[1] == 8;
}

std::vector<uint32_t> Binary::wordsToValidate() const {
  Writer Kept(*this);
  Kept.Words.reserve(Words.size());

  SmallVector<Id, 2> NonSemanticSets;
  std::vector<Inst> Definitions(bound());
  auto Find = [&](Id Name) {
    return Name < bound() ? Definitions[Name] : Inst();
  };
  for (Inst I : Instructions) {
    if (I.opcode() == spv::OpExtInstImport &&
        StringRef(I.string(1)).starts_with("NonSemantic."))
      NonSemanticSets.push_back(I[0]);
    if (isLeftOut(I, NonSemanticSets))
      continue;
    if (bool Prints = printsArray(I, Find);
        Prints || newer::isOperation(I.opcode())) {
      // A copy of each operand has its definition and dominance checked.
      // For one that is not yet a value, any type lets the validator say so.
      for (Id Operand : I.from(Prints ? 4 : 2)) {
        Id Type = Find(Operand).resultType();
        Kept.add(spv::OpCopyObject,
                 {Type ? Type : I[0], Kept.Words[BoundWord]++, Operand});
      }
      Kept.add(spv::OpUndef, {I[0], I[1]});
    } else if (I.opcode() == spv::OpConstantNull && I.size() == 2 &&
               Find(I[0]).opcode() == spv::OpTypeInt && Find(I[0])[1] == 32) {
      // Older validators refuse a null as the index of a member.
      Kept.add(spv::OpConstant, {I[0], I[1], 0});
    } else {
      Kept.add(I.opcode(), I.from(0));
      replaceTileImage(I, MutableArrayRef(Kept.Words).take_back(I.size()));
    }
    if (Id Result = I.result())
      Definitions[Result] = I;
  }
  return std::move(Kept.Words);
}
