//===-- BifrostCodeEmitter.cpp - Emit Bifrost clauses ---------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BifrostClause.h"
#include "MaliFixupKinds.h"
#include "MaliMCTargetDesc.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCExpr.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::Mali::Bifrost;

namespace {

class BifrostCodeEmitter final : public MCCodeEmitter {
public:
  explicit BifrostCodeEmitter(MCContext &Ctx) : Ctx(Ctx) {}

  void encodeInstruction(const MCInst &Inst, SmallVectorImpl<char> &Bytes,
                         SmallVectorImpl<MCFixup> &Fixups,
                         const MCSubtargetInfo &) const override {
    if (Inst.getOpcode() == BI_PADDING) {
      Bytes.append(Inst.getOperand(0).getImm(), 0);
      return;
    }
    SmallVector<TargetReference, 1> References;
    encodeClause(readBundle(Inst), Bytes, References);
    // A fixup counts from itself, and the hardware from the clause's start.
    for (auto [Offset, Target] : References) {
      const MCExpr *Value = MCBinaryExpr::createAdd(
          Target, MCConstantExpr::create(Offset, Ctx), Ctx, Target->getLoc());
      Fixups.push_back(MCFixup::create(Offset, Value, fixup_bifrost_offset28,
                                       /*PCRel=*/true));
    }
  }

private:
  MCContext &Ctx;
};

} // namespace

MCCodeEmitter *Mali::createBifrostCodeEmitter(MCContext &Ctx) {
  return new BifrostCodeEmitter(Ctx);
}
