//===-- Shader.h - Preprocessed GLSL ES, as tokens --------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_COMPILER_ES_SHADER_H
#define MALI_LIB_COMPILER_ES_SHADER_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/Twine.h"
#include <optional>
#include <string>
#include <vector>

namespace mali::es {

/// Starts every name that the rewriting makes up.
inline constexpr llvm::StringLiteral NamePrefix = "maliES_";
/// Stands for the #extension of an extension that glslang does not know.
inline constexpr llvm::StringLiteral ExtensionPragma = "#pragma maliES(";

struct Token {
  /// The white space and directives before it.
  std::string Space;
  /// An edit may leave any number of tokens here, but ends on the same line.
  std::string Text;
  llvm::StringRef File;
  unsigned Line = 0;
};

struct Shader {
  /// \p Text must outlive the tokens.
  void read(llvm::StringRef Text, llvm::StringRef File);
  /// The shader in GLSL ES 3.10 or later, starting in \p File.
  std::string print(llvm::StringRef File) const;

  size_t size() const { return Tokens.size(); }
  /// Empty outside the shader, also for the position before the first.
  llvm::StringRef operator[](size_t At) const {
    return At < size() ? llvm::StringRef(Tokens[At].Text) : "";
  }
  bool isIdentifier(size_t At) const;
  bool isPrecision(size_t At) const;
  /// Whether \p At is a keyword, and so no type, that a name can follow.
  bool startsExpression(size_t At) const;
  /// The first \p Wanted from \p At on that is in no brackets, or the end.
  size_t find(size_t At, llvm::ArrayRef<llvm::StringRef> Wanted) const;
  /// The position after the bracket that closes the one at \p Open.
  size_t skipBrackets(size_t Open) const;
  /// The position after any subscripts at \p At.
  size_t skipSubscripts(size_t At) const;
  /// The first token of the declaration or statement around \p At.
  size_t findStart(size_t At) const;
  /// The position after the statement that starts at \p At.
  size_t skipStatement(size_t At) const;
  std::string join(size_t Begin, size_t End) const;
  /// A #line after which text counts as being on the line of \p At.
  std::string lineOf(size_t At) const;
  /// As join, but the tokens keep their lines wherever the text is put.
  std::string joinOnLines(size_t Begin, size_t End) const;
  void replace(size_t Begin, size_t End, const llvm::Twine &Text);
  void erase(size_t Begin, size_t End) { replace(Begin, End, ""); }
  /// \returns whether there was a \p Name.
  bool replaceAll(llvm::StringRef Name, llvm::StringRef Text);

  /// A new identifier, which messages and the note show as \p Shown.
  std::string makeName(const llvm::Twine &Shown);
  /// \p Text with those identifiers as they are shown.
  std::string show(llvm::StringRef Text) const;
  /// Records the first error.
  void fail(size_t At, const llvm::Twine &Message);

  /// The source's version: 100, 300, 310 or 320.
  unsigned Version = 100;
  bool IsFragment = false;
  bool HasCounters = false;
  std::vector<Token> Tokens;
  llvm::StringSet<> Extensions;
  /// The files that #line names.
  llvm::SetVector<llvm::StringRef> Files;
  /// Declarations around the user's, and statements around the call of main.
  std::string Prologue, Epilogue, BeforeMain, AfterMain;
  /// The functions whose calls the SPIR-V reader must find by name.
  std::vector<std::string> TileFunctions;
  std::vector<std::string> ShownNames;
  struct Problem {
    std::string Location, Message;
  };
  std::optional<Problem> Failure;
};

// The rewrites, in their order.

/// Turns GLSL ES 1.00 and 3.00 into 3.10.
void upgradeVersion(Shader &S);
void lowerExternalImages(Shader &S);
void lowerDepthRange(Shader &S);
void lowerAtomicCounters(Shader &S);
void splitSamplersFromStructures(Shader &S);
void lowerFramebufferFetch(Shader &S);
void lowerPixelLocalStorage(Shader &S);
/// Runs the initialisers of global variables after the reads of the tile.
void deferInitialisers(Shader &S);

/// Declares a function that the SPIR-V reader knows as \p BuiltIn. It takes a
/// target and gives a \p Type. \returns its name.
std::string declareTileFunction(Shader &S, llvm::StringRef BuiltIn,
                                llvm::StringRef Type);

/// Stands for spirv::AtomicCounterSet, which is beyond glslang's sets.
inline constexpr unsigned CounterSet = 62;

/// What gl_MaxDrawBuffers is on every core.
inline constexpr unsigned NumDrawBuffers = 4;

} // namespace mali::es

#endif // MALI_LIB_COMPILER_ES_SHADER_H
