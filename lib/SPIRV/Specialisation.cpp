//===-- Specialisation.cpp - Values of specialisation constants -----------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Specialisation.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

static Constant *parseConstant(StringRef Text, Type *Ty) {
  if (Ty->isFloatingPointTy()) {
    APFloat Number(Ty->getFltSemantics());
    if (errorToBool(
            Number.convertFromString(Text, RoundingMode::NearestTiesToEven)
                .takeError()))
      return nullptr;
    return ConstantFP::get(Ty, Number);
  }
  if (Ty->isIntegerTy(1))
    return StringSwitch<Constant *>(Text)
        .CasesLower({"true", "1"}, ConstantInt::getTrue(Ty))
        .CasesLower({"false", "0"}, ConstantInt::getFalse(Ty))
        .Default(nullptr);

  // A leading zero does not mean octal.
  unsigned Radix = Text.contains_insensitive("0x") ? 0 : 10;
  unsigned Bits = Ty->getIntegerBitWidth();
  if (uint64_t N; !Text.getAsInteger(Radix, N) && isUIntN(Bits, N))
    return ConstantInt::get(Ty, N);
  if (int64_t N; !Text.getAsInteger(Radix, N) && isIntN(Bits, N))
    return ConstantInt::getSigned(Ty, N);
  return nullptr;
}

Expected<Constant *> mali::spirv::parseSpecConstant(uint32_t SpecId,
                                                    StringRef Text, Type *Ty) {
  if (Constant *Value = parseConstant(Text.trim(), Ty))
    return Value;
  std::string Wanted = std::to_string(Ty->getScalarSizeInBits()) + "-bit " +
                       (Ty->isIntegerTy() ? "integer" : "float");
  return createStringError(
      "specialisation constant " + Twine(SpecId) + " is of type " +
      (Ty->isIntegerTy(1) ? "bool" : Wanted) + ", which '" + Text + "' is not");
}
