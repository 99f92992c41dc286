//===-- Launcher.h - The part of a driver -----------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Puts an application's bindings in simulated memory, and gives a machine the
// resources that a program's note asks for.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SIMULATOR_JOB_LAUNCHER_H
#define MALI_LIB_SIMULATOR_JOB_LAUNCHER_H

#include "../Graphics/Descriptors.h"
#include "mali/Simulator/Launch.h"

namespace mali::sim {

/// What system values are taken from, besides the bindings.
struct LaunchState {
  Grid Size;
  launch::GridPiece Piece;
  Viewport View;
  uint32_t FirstVertex = 0;
  std::optional<uint32_t> ViewIndex;
  bool DrawsPoints = false;
  uint64_t NoPerspectiveMask = 0;
  const Framebuffer *Output = nullptr;

  llvm::Expected<Words> drawValue(const ProgramInfo &Info, const CoreInfo &Core,
                                  const llvm::Mali::SystemValue &Value,
                                  uint32_t Element) const;
};

struct PreparedProgram {
  Program State;
  Descriptors Tables;
};

/// Lives for one dispatch or draw.
class Launcher {
public:
  Launcher(Bindings &Inputs, Session &Run) : Inputs(Inputs), Run(Run) {}

  /// Maps the bindings, and the code and globals of \p Shaders.
  llvm::Error load(llvm::ArrayRef<Shader *> Shaders);
  /// Copies back what the programs may have written, and formats what they
  /// printed.
  void finish();

  /// Calls \p Body, and then undoes what it wrote to the bindings.
  llvm::Error withoutEffects(llvm::function_ref<llvm::Error()> Body);

  /// All of a program's state that does not depend on its bindings.
  Program describe(const Shader &Code, unsigned Index) const;
  /// Also runs the program's preamble.
  llvm::Expected<PreparedProgram> prepare(const Shader &Code, unsigned Index);
  /// Calls \p Body with a machine for \p State, and counts what it executes.
  llvm::Error withMachine(const Shader &Code, Program State,
                          llvm::function_ref<llvm::Error(Machine &)> Body);

  /// Makes \p Piece the part of the grid that programs are prepared for.
  void startPiece(const launch::GridPiece &Piece) {
    State.Piece = Piece;
    PreambleResults.clear();
  }

  Memory &memory() { return Mem; }
  LaunchState &state() { return State; }

private:
  struct LoadedShader {
    uint64_t Text = 0;
    uint64_t Globals = 0;
  };

  llvm::Error loadShader(Shader &Code);
  void addToProfile(const Machine &Core, Profile &Costs) const;
  llvm::Expected<llvm::ArrayRef<uint8_t>>
  runPreamble(const Shader &Code, unsigned Index, const ProgramInfo &Served);
  void forEachBinding(llvm::function_ref<void(Binding &, PlacedValue &,
                                              const std::string &Name)>
                          Visit);
  BufferRange placeUniformBuffer(const ProgramResources::UniformBuffer &Buffer);

  Bindings &Inputs;
  Session &Run;
  Memory Mem;
  LaunchState State;
  /// Zero until a program asks for it.
  uint64_t PrintfBuffer = 0;
  /// Where the preamble that is being prepared writes.
  uint64_t UniformsAddress = 0;
  /// The same for those that have run, by whether the draw is of points.
  std::map<std::pair<const ProgramInfo *, bool>, uint64_t> PreambleResults;
  PlacedBindings Placed;
  std::map<Shader *, LoadedShader, std::less<>> Loaded;
};

} // namespace mali::sim

#endif // MALI_LIB_SIMULATOR_JOB_LAUNCHER_H
