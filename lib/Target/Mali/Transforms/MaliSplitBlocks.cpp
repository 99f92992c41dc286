//===-- MaliSplitBlocks.cpp - Bound the size of blocks --------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's DAG combiner and register allocator both take time that grows with
// the square of a block's length. This pass cuts very long blocks into pieces,
// which mali-block-order joins again after allocation.
//
//===----------------------------------------------------------------------===//

#include "MaliRewrite.h"
#include "MaliTransforms.h"

using namespace llvm;
using namespace llvm::Mali;

static constexpr unsigned MaxBlockLength = 4096;
/// A cut loses the folds that would span it, so pieces are not small either.
static constexpr unsigned PieceLength = 512;

bool Mali::splitLongBlocks(Function &F, const MaliSubtarget &) {
  bool Changed = false;
  for (BasicBlock &Block : make_early_inc_range(F)) {
    size_t Length = std::distance(Block.getFirstNonPHIIt(), Block.end());
    if (Length <= MaxBlockLength)
      continue;
    Length -= keepAllocasInFront(Block.getFirstNonPHIIt());
    // From the end, so that each instruction moves once.
    for (; Length > PieceLength; Length -= PieceLength - 1)
      Block.splitBasicBlock(std::prev(Block.end(), PieceLength), "piece");
    Changed = true;
  }
  return Changed;
}
