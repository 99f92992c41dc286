//===-- Grid.cpp - The threads of a launch --------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mali/Launch/Grid.h"
#include "Utils/MaliPreloads.h"
#include "mali/Launch/Failure.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace mali::launch {

/// Small enough for every core, whatever the register count.
static constexpr uint32_t DefaultWorkgroupLimit = 64;

static Size3 chooseLocalSize(Size3 GlobalSize) {
  Size3 LocalSize;
  uint32_t Limit = DefaultWorkgroupLimit;
  for (auto [Local, Global] : zip(LocalSize, GlobalSize)) {
    Local = Limit;
    while (Global % Local)
      --Local;
    Limit /= Local;
  }
  return LocalSize;
}

Expected<Grid> Grid::divide(Size3 GlobalSize, std::optional<Size3> LocalSize,
                            const ProgramInfo &Kernel) {
  Grid Result;
  Result.LocalSize =
      LocalSize.value_or(Kernel.WorkgroupSize[0] ? Kernel.WorkgroupSize
                                                 : chooseLocalSize(GlobalSize));
  for (auto [Groups, Missing, Local, Global] :
       zip(Result.Groups, Result.Missing, Result.LocalSize, GlobalSize)) {
    if (Local == 0 || (Global % Local && !Kernel.NonUniformWorkgroups))
      return failure("the global size {0} is not a multiple of the workgroup "
                     "size {1}",
                     Global, Local);
    Groups = divideCeil(Global, Local);
    Missing = Groups * Local - Global;
  }
  return Result;
}

Error Grid::check(const ProgramInfo &Kernel) const {
  if (Kernel.Stage != Mali::Stage::Compute)
    return failure("{0} is a {1} shader, not a kernel", Kernel.entry(),
                   getName(Kernel.Stage));
  if (Kernel.WorkgroupSize[0] && Kernel.WorkgroupSize != LocalSize)
    return failure("{0} requires a workgroup size of {1:$[,]}", Kernel.entry(),
                   iterator_range(Kernel.WorkgroupSize));

  // IDs and sizes have 32 bits, although OpenCL's size_t has 64.
  constexpr uint64_t IDs = uint64_t(1) << 32;
  for (auto [Axis, First] : enumerate(Offset)) {
    uint64_t Global = countThreads(Axis);
    if (Global >= IDs)
      return failure("the global size {0} is not below 2^32", Global);
    if (First > IDs - Global)
      return failure("the global offset {0} plus the global size {1} is "
                     "beyond 2^32",
                     First, Global);
  }
  return Error::success();
}

SmallVector<GridPiece, 1> Grid::splitBySize() const {
  SmallVector<GridPiece, 1> Boxes;
  // A bit for each axis on which the workgroups are short.
  for (unsigned Short : seq(8U)) {
    GridPiece Box{{}, Groups, LocalSize};
    for (unsigned Axis : seq(3U)) {
      uint32_t Partial = Missing[Axis] != 0, Full = Groups[Axis] - Partial;
      Box.Groups[Axis] = Full;
      if (Short >> Axis & 1) {
        Box.First[Axis] = Full;
        Box.Groups[Axis] = Partial;
        Box.LocalSize[Axis] -= Missing[Axis];
      }
    }
    if (!is_contained(Box.Groups, 0))
      Boxes.push_back(Box);
  }
  return Boxes;
}

bool canRunInPieces(const ProgramInfo &Kernel) {
  using namespace Mali;
  auto Has = [&](SystemValueKind Kind, GridOrigin Origin) {
    return any_of(Kernel.SystemValues, [&](const SystemValue &Value) {
      return Value.Kind == Kind && Value.Argument == Origin;
    });
  };
  auto Reads = [&](unsigned First) { return Kernel.PreloadMask >> First & 7; };
  return (!Reads(WorkgroupIdRegister) ||
          Has(SystemValueKind::BaseWorkgroup, PlainOrigin)) &&
         (!Reads(GlobalIdRegister) ||
          Has(SystemValueKind::BaseWorkgroup, FirstThreadOrigin) ||
          Has(SystemValueKind::GlobalOffset, FirstThreadOrigin));
}

GridPiece GridCutter::take(uint64_t Most, uint32_t LongestSide) {
  assert(!done() && Most && "nothing to take");
  auto [First, Groups, LocalSize] = Boxes.front();
  GridPiece Piece{First, {1, 1, 1}, LocalSize};
  for (auto [Start, Taken] : zip(Piece.First, Next))
    Start += Taken;
  // A piece grows along an axis only if it spans those before.
  unsigned Axis = 0;
  for (;; ++Axis) {
    Piece.Groups[Axis] =
        std::min<uint64_t>({Most, LongestSide, Groups[Axis] - Next[Axis]});
    Most /= Piece.Groups[Axis];
    if (Axis == 2 || Piece.Groups[Axis] != Groups[Axis])
      break;
  }
  Next[Axis] += Piece.Groups[Axis];
  for (; Axis != 2 && Next[Axis] == Groups[Axis]; ++Axis) {
    Next[Axis] = 0;
    ++Next[Axis + 1];
  }
  if (Next[2] == Groups[2]) {
    Boxes.erase(Boxes.begin());
    Next = {};
  }
  return Piece;
}

} // namespace mali::launch
