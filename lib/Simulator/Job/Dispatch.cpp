//===-- Dispatch.cpp - Compute launches -----------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Graphics/ResourceUnit.h"
#include "Launcher.h"
#include "mali/Simulator/Failure.h"

using namespace llvm;

namespace mali::sim {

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
  for (auto [Groups, Local, Global] :
       zip(Result.Groups, Result.LocalSize, GlobalSize)) {
    if (Local == 0 || Global % Local)
      return failure("the global size {0} is not a multiple of the workgroup "
                     "size {1}",
                     Global, Local);
    Groups = Global / Local;
  }
  return Result;
}

/// IDs and sizes have 32 bits, although OpenCL's size_t has 64.
static Error checkRange(const Grid &Size) {
  constexpr uint64_t IDs = uint64_t(1) << 32;
  for (auto [Groups, Local, Offset] :
       zip(Size.Groups, Size.LocalSize, Size.Offset)) {
    uint64_t Global = uint64_t(Groups) * Local;
    if (Global >= IDs)
      return failure("the global size {0} is not below 2^32", Global);
    if (Offset > IDs - Global)
      return failure("the global offset {0} plus the global size {1} is "
                     "beyond 2^32",
                     Offset, Global);
  }
  return Error::success();
}

Error dispatch(const EntryPoint &Kernel, const Grid &Size, Bindings &Inputs,
               Session &Run) {
  const ProgramInfo &Info = Kernel.info();
  if (Info.Stage != Mali::Stage::Compute)
    return failure("{0} is a {1} shader, not a kernel", Info.entry(),
                   getName(Info.Stage));
  if (Info.WorkgroupSize[0] && Info.WorkgroupSize != Size.LocalSize)
    return failure("{0} requires a workgroup size of {1:$[,]}", Info.entry(),
                   iterator_range(Info.WorkgroupSize));
  if (Error E = checkRange(Size))
    return E;

  Launcher Driver(Inputs, Run);
  Driver.state().Size = Size;
  if (Error E = Driver.load(Kernel.Code))
    return E;
  auto Prepared = Driver.prepare(*Kernel.Code, Kernel.Programs[0]);
  if (!Prepared)
    return Prepared.takeError();
  ResourceUnit Unit(Prepared->Tables);
  if (Error E = Driver.withMachine(
          *Kernel.Code, std::move(Prepared->State), [&](Machine &Core) {
            return Core.dispatch(Size.Groups, Size.LocalSize, &Unit);
          }))
    return E;
  Driver.finish();
  return Error::success();
}

Error validate(Shader &Code, Session &Run) {
  Bindings None;
  Launcher Driver(None, Run);
  if (Error E = Driver.load(&Code))
    return E;
  for (auto [Index, Info] : enumerate(Code.Info.Programs))
    if (Error E =
            Driver.withMachine(Code, Driver.describe(Code, Index),
                               [](Machine &) { return Error::success(); }))
      return locate(Info.Name, std::move(E));
  return Error::success();
}

} // namespace mali::sim
