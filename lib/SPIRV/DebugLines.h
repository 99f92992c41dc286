//===-- DebugLines.h - Line tables ------------------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SPIRV_DEBUGLINES_H
#define MALI_LIB_SPIRV_DEBUGLINES_H

#include "ShaderModule.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugLoc.h"

namespace mali::spirv {

/// Turns OpLine and NonSemantic.Shader.DebugInfo into LLVM's line tables. An
/// inlined instruction keeps its own line, in the scope of the entry point.
class DebugLines {
public:
  DebugLines(const ShaderModule &Source, llvm::Module &Output);
  ~DebugLines() { Builder.finalize(); }

  /// Gives \p F a subprogram. \returns a location for code without a line.
  llvm::DebugLoc startFunction(llvm::Function &F);
  /// The location that \p I sets for the code after it, if it sets one.
  std::optional<llvm::DebugLoc> location(Inst I);

private:
  llvm::DIFile *file(Id Name);
  llvm::DebugLoc location(Id File, unsigned Line, unsigned Column);

  const ShaderModule &Source;
  llvm::DIBuilder Builder;
  /// Both by the OpString of the file's name.
  std::map<Id, std::string> Texts;
  std::map<Id, llvm::DIFile *> Files;
  llvm::DICompileUnit *Unit;
  llvm::DISubprogram *Subprogram = nullptr;
};

} // namespace mali::spirv

#endif // MALI_LIB_SPIRV_DEBUGLINES_H
