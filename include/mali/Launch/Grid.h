//===-- Grid.h - The threads of a launch ------------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LAUNCH_GRID_H
#define MALI_LAUNCH_GRID_H

#include "Utils/MaliMetadata.h"

namespace mali::launch {

using llvm::Mali::ProgramInfo;
using Size3 = std::array<uint32_t, 3>;

/// A box of workgroups that the hardware runs as a grid of its own.
struct GridPiece {
  Size3 First = {};
  Size3 Groups = {1, 1, 1};
  Size3 LocalSize = {1, 1, 1};
};

struct Grid {
  Size3 Groups = {1, 1, 1};
  Size3 LocalSize = {1, 1, 1};
  std::array<uint64_t, 3> Offset = {};
  unsigned Dimensions = 3;
  /// The threads that the last workgroup on each axis lacks.
  Size3 Missing = {};

  /// Divides \p GlobalSize into workgroups of \p LocalSize, else of the size
  /// that \p Kernel requires, else of a convenient one.
  static llvm::Expected<Grid> divide(Size3 GlobalSize,
                                     std::optional<Size3> LocalSize,
                                     const ProgramInfo &Kernel);

  /// Fails unless \p Kernel is a kernel that can run on this grid.
  llvm::Error check(const ProgramInfo &Kernel) const;

  uint64_t countThreads(unsigned Axis) const {
    return uint64_t(Groups[Axis]) * LocalSize[Axis] - Missing[Axis];
  }
  bool isUniform() const { return Missing == Size3{}; }
  /// One piece for each size of workgroup, the full size first.
  llvm::SmallVector<GridPiece, 1> splitBySize() const;
};

/// Whether the code counts its IDs from the start of the grid when it runs in
/// pieces. It does not with the feature whole-grid, or in the first release.
bool canRunInPieces(const ProgramInfo &Kernel);

/// Hands out the workgroups of each size in order, x varying fastest.
class GridCutter {
public:
  explicit GridCutter(const Grid &Whole) : Boxes(Whole.splitBySize()) {}

  bool done() const { return Boxes.empty(); }
  /// Takes from one to \p Most workgroups, with at most \p LongestSide on an
  /// axis.
  GridPiece take(uint64_t Most, uint32_t LongestSide);

private:
  llvm::SmallVector<GridPiece, 1> Boxes;
  /// The place in the first box.
  Size3 Next = {};
};

} // namespace mali::launch

#endif // MALI_LAUNCH_GRID_H
