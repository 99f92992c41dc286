//===-- Frontend.h - Sources to LLVM IR -------------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_COMPILER_FRONTEND_H
#define MALI_LIB_COMPILER_FRONTEND_H

#include "mali/Compiler/Compiler.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mali {

/// Whether the language reaches us as SPIR-V.
inline bool isShader(Language Lang) {
  return Lang != Language::IR && Lang != Language::OpenCL;
}

/// Reads \p Source into a module. Errors go to \p Result and give null.
std::unique_ptr<llvm::Module> readSource(llvm::MemoryBufferRef Source,
                                         Language Lang,
                                         const CompileOptions &Options,
                                         llvm::LLVMContext &Context,
                                         CompileResult &Result);

/// Verifies IR that is not the SPIR-V reader's, and drops the entry points that
/// are not wanted.
llvm::Error checkModule(llvm::Module &M, const CompileOptions &Options);

/// Both stages of a linked pair would have their loose uniforms at binding 0.
/// If \p Path is the fragment shader, this gives those a set of their own.
void separateLooseUniforms(llvm::StringRef Path, CompileOptions &Options);

/// Notes the names that \p M's varyings have in glslang's \p SPIRV.
void recordVaryingNames(llvm::Module &M, llvm::StringRef SPIRV,
                        const spirv::Limits &Limit);

/// In a version without locations, gives each input that of the output of its
/// name. In others, refuses a name at two locations.
llvm::Error
matchVaryingsByName(llvm::ArrayRef<std::unique_ptr<llvm::Module>> Modules);

/// Merges \p Modules into the first, and marks its vertex shader as linked with
/// its fragment shader.
llvm::Error
linkStages(llvm::MutableArrayRef<std::unique_ptr<llvm::Module>> Modules);

/// The program that \p Variable names, or the first of \p Names on the path.
llvm::Expected<std::string> findProgram(llvm::StringRef Variable,
                                        llvm::ArrayRef<llvm::StringRef> Names);

/// For the files of a front end's run. The caller removes it.
llvm::Error createScratchDirectory(llvm::SmallVectorImpl<char> &Directory);

llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

/// Whether \p Name, such as "vert", is a stage of glslang's.
bool isStageName(llvm::StringRef Name);

/// Has Khronos's translator turn SPIR-V for OpenCL into bitcode.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
translateKernelSPIRV(llvm::StringRef Bytes,
                     const spirv::ReaderOptions &Options);

/// Has glslang or clang compile the file of \p Source to SPIR-V or to bitcode.
std::optional<std::string> runExternalFrontend(llvm::MemoryBufferRef Source,
                                               Language Lang,
                                               const CompileOptions &Options,
                                               CompileResult &Result);

} // namespace mali

#endif // MALI_LIB_COMPILER_FRONTEND_H
