//===-- Dispatch.cpp - Compute launches -----------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Graphics/ResourceUnit.h"
#include "Launcher.h"
#include "mali/Launch/Failure.h"

using namespace llvm;

namespace mali::sim {

static Error runPiece(Launcher &Driver, const EntryPoint &Kernel,
                      const launch::GridPiece &Piece) {
  Driver.startPiece(Piece);
  auto Prepared = Driver.prepare(*Kernel.Code, Kernel.Programs[0]);
  if (!Prepared)
    return Prepared.takeError();
  ResourceUnit Unit(Prepared->Tables);
  return Driver.withMachine(
      *Kernel.Code, std::move(Prepared->State), [&](Machine &Core) {
        return Core.dispatch(Piece.Groups, Piece.LocalSize, &Unit);
      });
}

Error dispatch(const EntryPoint &Kernel, const Grid &Size, Bindings &Inputs,
               Session &Run) {
  if (Error E = Size.check(Kernel.info()))
    return E;
  if (Run.Dispatcher)
    return Run.Dispatcher(Kernel, Size, Inputs, Run);

  Launcher Driver(Inputs, Run);
  Driver.state().Size = Size;
  if (Error E = Driver.load(Kernel.Code))
    return E;
  for (const launch::GridPiece &Piece : Size.splitBySize())
    if (Error E = runPiece(Driver, Kernel, Piece))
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
