//===-- Limits.cpp - Limits that precede the IR passes --------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Limits.h"
#include "Transforms/MaliInline.h"
#include "Transforms/MaliRewrite.h"
#include "Transforms/MaliTransforms.h"
#include "Utils/MaliIntrinsics.h"
#include "llvm/IR/Module.h"

using namespace llvm;

void mali::enforceLimits(Module &M) {
  // Or the optimiser would also inline into those that no entry point needs.
  for (Function &F : M)
    if (!F.isDeclaration() && !Mali::isEntryPoint(F))
      F.setLinkage(GlobalValue::InternalLinkage);

  // The backend's inliner decides, since constant arguments may prune the
  // tree. Clang's stack slots would hide them, and count against the limit.
  if (Mali::mayExceedInlineLimit(M)) {
    for (Function &F : M) {
      if (F.isDeclaration())
        continue;
      Mali::promoteVariables(F);
      // Inlined, it would say that barriers leave the memory alone.
      for (Argument &Arg : F.args())
        Arg.removeAttr(Attribute::NoAlias);
    }
    Mali::lowerConvergence(M);
    Mali::inlineAllCalls(M);
  }
  Mali::limitValues(M);
}
