//===-- OutputFiles.h - How the tools write files ---------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_TOOLS_COMMON_OUTPUTFILES_H
#define MALI_TOOLS_COMMON_OUTPUTFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include <map>
#include <optional>
#include <string>

namespace mali {

/// The files of one run, by whatever path or link they are reached. "-" is
/// standard input or output.
class FileRoles {
public:
  void addInput(llvm::StringRef Path);
  /// Fails if \p Path is an input or an earlier output.
  llvm::Error addOutput(llvm::StringRef Path);
  /// Fails if \p Path is an input.
  llvm::Error checkOutput(llvm::StringRef Path) const;

private:
  /// A file, or a folder and the name of a file that is not there yet.
  using Identity = std::pair<llvm::sys::fs::UniqueID, std::string>;
  static std::optional<Identity> identify(llvm::StringRef Path);

  std::map<Identity, std::string> Inputs, Outputs;
};

struct OutputFile {
  llvm::StringRef Path;
  llvm::StringRef Bytes;
};

/// Writes through links and into pipes and devices. No regular file changes
/// until the bytes of all are on the disk.
llvm::Error writeFiles(llvm::ArrayRef<OutputFile> Files);

/// Makes a write past the limit on a file's size an error instead of a crash.
/// Call it after InitLLVM.
void ignoreFileSizeSignal();

/// Flushes standard output, and fails if any of it was lost.
llvm::Error finishStandardOutput();

} // namespace mali

#endif // MALI_TOOLS_COMMON_OUTPUTFILES_H
