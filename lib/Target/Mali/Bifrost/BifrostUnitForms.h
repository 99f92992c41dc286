//===-- BifrostUnitForms.h - An instruction on either unit ------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the clause scheduler may put in a tuple for one machine instruction: its
// concrete form on each unit, or an equivalent where a unit lacks it.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_BIFROST_BIFROSTUNITFORMS_H
#define LLVM_LIB_TARGET_MALI_BIFROST_BIFROSTUNITFORMS_H

#include "MCTargetDesc/BifrostClauseRules.h"

namespace llvm {
class MachineInstr;
class MaliSubtarget;
} // namespace llvm

namespace llvm::Mali::Bifrost {

/// The two places in a tuple.
enum Side : uint8_t { OnFMA, OnADD };
constexpr Side BothSides[] = {OnFMA, OnADD};

/// What an instruction needs of its tuple's FAU value.
struct FAUDemand {
  FAUUse Use;
  /// Zero is either a FAU value of its own or one of two literals.
  bool Zero = false;
  bool Relative = false;

  /// What a tuple that has both reads, if anything serves.
  std::optional<FAUUse> with(const FAUDemand &Other) const;
};

/// Its sources are the registers from before scheduling. A block or a global is
/// a null expression, which stands for that operand of the machine instruction.
struct UnitForm {
  MCInst Inst;
  FAUDemand FAU;

  bool exists() const { return Inst.getOpcode() != 0; }
};

struct UnitForms {
  std::array<UnitForm, 2> On;
  /// The two are not alternatives, but go into one tuple together.
  bool IsPair = false;

  const UnitForm &any() const { return On[On[OnADD].exists() ? OnADD : OnFMA]; }
};

UnitForms getUnitForms(const MachineInstr &MI, const MaliSubtarget &ST);

/// Adds the form that \p Forms lacks, if another instruction does the same.
void addEquivalentForm(UnitForms &Forms);

/// The same for a comparison whose low half is only tested against zero, and
/// which can therefore do with one constant fewer.
void addFormForBranch(UnitForms &Forms);

/// A move of \p Source.
UnitForms getMoveForms(const MCOperand &Source);

/// Sets UnitForm::FAU of each form. Fails if one needs more than a tuple has.
bool computeFAUDemands(UnitForms &Forms);

/// Calls \p Visit with the position and the operand of each source of \p Inst.
template <typename InstT, typename VisitorT>
void forEachSource(InstT &Inst, VisitorT Visit) {
  for (auto [Position, Fld] :
       enumerate(lookupEncoding(Inst.getOpcode())->Selectors))
    if (Fld.Source != ZeroSource)
      Visit(Position, *getNamedOperand(Inst, Fld.operandName()));
}

/// The number of the general register that \p Op is, if it is one.
std::optional<unsigned> getGPRNumber(const MCOperand &Op);

} // namespace llvm::Mali::Bifrost

#endif // LLVM_LIB_TARGET_MALI_BIFROST_BIFROSTUNITFORMS_H
