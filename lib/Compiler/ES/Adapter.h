//===-- Adapter.h - GLSL ES as glslang can compile it -----------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// glslang makes SPIR-V only of GLSL ES 3.10 and later, and lacks several
// extensions. An adapter works around it: it copies the sources, rewrites what
// glslang's preprocessor makes of them, and then puts the user's names back.
// No step moves a token to another line.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_COMPILER_ES_ADAPTER_H
#define MALI_LIB_COMPILER_ES_ADAPTER_H

#include "Shader.h"
#include "mali/Compiler/Compiler.h"

namespace mali::es {

class Adapter {
public:
  /// Nothing, if glslang can have \p Source as it is. The copies go into
  /// \p Folder.
  static std::optional<Adapter> create(llvm::MemoryBufferRef Source,
                                       llvm::StringRef Folder,
                                       const CompileOptions &Options);

  /// Copies the source and all that it may include. \returns the arguments for
  /// glslang's preprocessor.
  llvm::Expected<std::vector<std::string>> copySources();
  /// \returns the file to compile, unless it adds an error to \p Result.
  std::string rewrite(llvm::StringRef Preprocessed, bool IsFragment,
                      CompileResult &Result);
  void restore(Diagnostic &D) const;
  llvm::Expected<std::string> restore(llvm::StringRef SPIRV) const;

private:
  Adapter(llvm::MemoryBufferRef Source, llvm::StringRef Folder,
          const CompileOptions &Options, unsigned Version)
      : Source(Source), Folder(Folder), Options(Options) {
    Code.Version = Version;
  }

  llvm::Error copy(llvm::StringRef Text, llvm::StringRef Path,
                   llvm::StringRef Copy);
  llvm::Expected<std::string> adaptDirective(llvm::StringRef Directive,
                                             bool IsMain);
  llvm::Expected<std::string> copyInclude(llvm::StringRef Name);
  llvm::Expected<std::string> guardCycle(const std::string &Copy);
  std::string mainCopy() const { return Folder + "/source0"; }

  llvm::MemoryBufferRef Source;
  std::string Folder;
  const CompileOptions &Options;
  /// The user's path for each of ours.
  llvm::StringMap<std::string> Paths;
  /// The name of each include's copy, by its real path.
  llvm::StringMap<std::string> Copies;
  /// The names and the folders of the files that are being copied.
  llvm::StringSet<> Unfinished;
  std::vector<std::string> Includers;
  Shader Code;
};

} // namespace mali::es

#endif // MALI_LIB_COMPILER_ES_ADAPTER_H
