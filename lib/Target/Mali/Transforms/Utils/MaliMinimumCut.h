//===-- MaliMinimumCut.h - The cheapest of two choices for each node ------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_TRANSFORMS_UTILS_MALIMINIMUMCUT_H
#define LLVM_LIB_TARGET_MALI_TRANSFORMS_UTILS_MALIMINIMUMCUT_H

#include "llvm/ADT/BitVector.h"
#include <vector>

namespace llvm::Mali {

/// Chooses a set of nodes so that the sum of some penalties is least. Every
/// penalty has the form "a is chosen and b is not", which makes this a minimum
/// cut, found by Dinic's algorithm.
class MinimumCut {
public:
  using Node = unsigned;
  static constexpr Node Always = 0;
  static constexpr Node Never = 1;
  /// A penalty that is never worth paying.
  static constexpr unsigned Forbidden = 1u << 30;

  Node addNode() {
    FirstEdge.push_back(NoEdge);
    return FirstEdge.size() - 1;
  }
  void addPenalty(Node Chosen, Node NotChosen, unsigned Amount);

  /// \returns the smallest of the cheapest sets.
  BitVector solve();

private:
  static constexpr unsigned NoEdge = ~0u;
  /// Edge n ^ 1 is the reverse of edge n.
  struct Edge {
    Node To;
    unsigned Next;
    unsigned Capacity;
  };

  void measureDistances();
  void saturateShortestPaths();

  std::vector<Edge> Edges;
  std::vector<unsigned> FirstEdge = {NoEdge, NoEdge};
  /// From Always, counting from 1; 0 if a node cannot be reached.
  std::vector<unsigned> Distance;
};

/// The weight of a cost at \p LoopDepth, if a loop makes about eight trips.
inline unsigned estimateFrequency(unsigned LoopDepth) {
  return 1 << 3 * std::min(LoopDepth, 2u);
}

} // namespace llvm::Mali

#endif // LLVM_LIB_TARGET_MALI_TRANSFORMS_UTILS_MALIMINIMUMCUT_H
