//===-- BifrostPasses.h - The late passes for Bifrost -----------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_BIFROST_BIFROSTPASSES_H
#define LLVM_LIB_TARGET_MALI_BIFROST_BIFROSTPASSES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/CodeGen/MachineBasicBlock.h"
#include "llvm/Support/CodeGen.h"

namespace llvm {
class AsmPrinter;
class FunctionPass;
class MCInst;
class Pass;
class PassRegistry;

FunctionPass *createBifrostFoldCarriesPass();
FunctionPass *createBifrostLowerBranchesPass();
FunctionPass *createBifrostClauseSchedulerPass();
FunctionPass *createBifrostClauseHeadersPass();

void initializeBifrostFoldCarriesPass(PassRegistry &);
void initializeBifrostLowerBranchesPass(PassRegistry &);
void initializeBifrostClauseSchedulerPass(PassRegistry &);
void initializeBifrostClauseHeadersPass(PassRegistry &);
void initializeMaliBifrostPasses(PassRegistry &Registry);

namespace Mali {

/// Runs after allocation, once the blocks are in their final order. It leaves
/// only bundles that start with BI_CLAUSE.
void addBifrostPreEmitPasses(function_ref<void(Pass *)> Add,
                             CodeGenOptLevel OptLevel);

namespace Bifrost {

/// Inserts a bundle of one tuple that does nothing, and returns its head.
MachineInstr &insertEmptyClause(MachineBasicBlock &MBB,
                                MachineBasicBlock::iterator Before);

/// The clause whose bundle starts at \p Head.
MCInst lowerClause(const MachineInstr &Head, AsmPrinter &Printer);

/// Its size in bytes.
unsigned getClauseSize(const MachineInstr &Head);

/// The bits of the narrowest float that \p MI reads or writes as a number, or
/// zero. One clause flushes the subnormals of both sizes or of neither.
unsigned getFloatBits(const MachineInstr &MI);

} // namespace Bifrost
} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_BIFROST_BIFROSTPASSES_H
