//===-- KernelSPIRV.cpp - SPIR-V for OpenCL -------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Kernels share little but a container with Vulkan's shaders. Khronos's
// translator turns them into the bitcode that clang would have written.
//
//===----------------------------------------------------------------------===//

#include "Frontend.h"
#include "mali/SPIRV/Kernel.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

/// On a module that was not validated, the translator may never end.
static constexpr unsigned SecondsToWait = 60;

Expected<std::unique_ptr<MemoryBuffer>>
mali::translateKernelSPIRV(StringRef Bytes,
                           const spirv::ReaderOptions &Options) {
  Expected<std::string> Prepared = spirv::prepareKernel(Bytes, Options);
  if (!Prepared)
    return Prepared.takeError();
  std::string Program;
  if (Error E = findProgram("MALI_LLVM_SPIRV",
                            {"llvm-spirv", "llvm-spirv-22", "llvm-spirv-21",
                             "llvm-spirv-20", "llvm-spirv-19", "llvm-spirv-18",
                             "llvm-spirv-17", "llvm-spirv-16", "llvm-spirv-15"})
                    .moveInto(Program))
    return std::move(E);

  SmallString<128> Directory;
  if (Error E = createScratchDirectory(Directory))
    return std::move(E);
  scope_exit Remove([&] { sys::fs::remove_directories(Directory); });
  std::string Input = (Directory + "/input.spv").str();
  std::string Output = (Directory + "/output.bc").str();
  std::string Log = (Directory + "/log").str();
  if (Error E = writeFile(Input, *Prepared))
    return std::move(E);

  std::string Failure;
  if (sys::ExecuteAndWait(
          Program,
          {Program, "-r", "--spirv-target-env=CL2.0", Input, "-o", Output},
          std::nullopt, {StringRef(), StringRef(Log), StringRef(Log)},
          SecondsToWait, /*MemoryLimit=*/0, &Failure) != 0) {
    // After a crash, its own words are followed by LLVM's request for a report.
    if (auto Text = MemoryBuffer::getFile(Log))
      if (StringRef Reason =
              (*Text)->getBuffer().split("PLEASE submit").first.trim();
          !Reason.empty())
        Failure = Reason;
    return createStringError(sys::path::filename(Program) +
                             " cannot read this SPIR-V: " + Failure);
  }
  return errorOrToExpected(MemoryBuffer::getFile(Output));
}
