//===-- Device.h - Launching a grid in pieces -------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_RUNTIME_DEVICE_H
#define MALI_LIB_RUNTIME_DEVICE_H

#include "Failures.h"
#include "Objects.h"
#include <mutex>

namespace mali::runtime {

/// Runs one launch at a time.
class Device {
public:
  explicit Device(std::unique_ptr<Driver> Kernel);

  Driver &driver() { return *Backend; }
  const MaliDeviceInfo &info() const { return Info; }
  const MaliLaunchInfo &launchInfo() const { return Last; }

  /// Submits the first piece. Nothing that \p Code refers to may change before
  /// finish().
  llvm::Error launch(Kernel &Code, const Grid &Size, uint32_t GroupsPerSubmit);
  /// Runs the rest of the launch, if there is one, and keeps its failure.
  void finish();

  Failures Failed;
  std::mutex Lock;
  MaliPrinter Printer = nullptr;
  void *PrinterContext = nullptr;

private:
  struct Launch {
    Kernel &Code;
    Grid Size;
    PlacedBindings Bindings;
    GridCutter Rest;
    /// The most workgroups in the next piece, and in any.
    uint64_t Pace;
    uint64_t Limit;
    bool Adapts;
    Clock::time_point Start = Clock::now();
    Clock::time_point PieceStart = Start;
    uint64_t PieceGroups = 0;
    std::thread::id Launcher = std::this_thread::get_id();
    std::vector<uint64_t> Written = {};
    /// PreambleResults holds for every piece.
    bool HasResults = false;
  };

  llvm::Error checkLimits(const ProgramInfo &Program, const Grid &Size) const;
  llvm::Error reserve(std::unique_ptr<Allocation> &Memory, uint64_t Size,
                      Usage Use);
  llvm::Expected<ProgramResources> buildResources(const ProgramInfo &Program,
                                                  const GridPiece &Piece);
  llvm::Error submit(unsigned Program, const ProgramResources &Resources,
                     Size3 Groups, Size3 LocalSize);
  llvm::Error runPreamble(unsigned Preamble, const GridPiece &Piece);
  llvm::Error submitPiece();
  llvm::Error runToEnd();
  void print(const Module &Code);

  std::unique_ptr<Driver> Backend;
  MaliDeviceInfo Info;
  MaliLaunchInfo Last = {};
  /// These grow as launches need, and are kept.
  std::unique_ptr<Allocation> TLS;
  std::unique_ptr<Allocation> WLS;
  std::unique_ptr<Allocation> Printf;
  std::unique_ptr<Allocation> PreambleResults;
  std::optional<Launch> Current;
};

} // namespace mali::runtime

#endif // MALI_LIB_RUNTIME_DEVICE_H
