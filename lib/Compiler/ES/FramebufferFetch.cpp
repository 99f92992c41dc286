//===-- FramebufferFetch.cpp - Reading what the pixel holds ---------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shader.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mali::es;

std::string mali::es::declareTileFunction(Shader &S, StringRef BuiltIn,
                                          StringRef Type) {
  std::string Name = S.makeName(BuiltIn);
  S.Prologue += formatv(
      "highp {0} {1}(const highp int target) {{ return {0}(0); }", Type, Name);
  S.TileFunctions.push_back(Name);
  return Name;
}

/// Makes the built-in \p Name a variable, with \p Count elements unless that is
/// zero. A redeclaration may change its \p Precision.
static void declareVariable(Shader &S, StringRef Name, std::string Precision,
                            StringRef Type, StringRef BuiltIn,
                            unsigned Count = 0) {
  for (size_t At = 0; At != S.size(); ++At) {
    if (S[At] != Name || S[At - 1] != Type)
      continue;
    if (S.isPrecision(At - 2))
      Precision = S[At - 2];
    S.erase(S.findStart(At), S.find(At, {";"}) + 1);
  }
  std::string Variable = S.makeName(Name);
  if (!S.replaceAll(Name, Variable))
    return;
  std::string Load = declareTileFunction(S, BuiltIn, Type);
  std::string Value = Load + "(0)", Size;
  if (Count) {
    for (unsigned Target = 1; Target != Count; ++Target)
      Value += formatv(", {0}({1})", Load, Target);
    Value = formatv("{0}[]({1})", Type, Value);
    Size = formatv("[{0}]", Count);
  }
  S.Prologue += formatv("{0} {1} {2}{3};", Precision, Type, Variable, Size);
  S.BeforeMain += formatv("{0} = {1};", Variable, Value);
}

/// Turns the `inout` at \p At into an output that starts as its target.
static void loadOutput(Shader &S, size_t At) {
  size_t End = S.find(At, {";"});
  std::string Location = "0";
  for (size_t Word = S.findStart(At); Word != End; ++Word)
    if (S[Word] == "location" && S[Word + 1] == "=")
      Location = S.join(Word + 2, S.find(Word, {",", ")"}));
  S.Tokens[At].Text = "out";
  size_t TypeAt = At + 1 + S.isPrecision(At + 1);
  StringRef Type = S[TypeAt];
  size_t NameAt = S.skipSubscripts(TypeAt + 1);
  if (S.skipSubscripts(NameAt + 1) != End)
    return S.fail(At, "expected one variable after 'inout'");
  std::string Load = declareTileFunction(S, "gl_LastFragData",
                                         Type.starts_with("i")   ? "ivec4"
                                         : Type.starts_with("u") ? "uvec4"
                                                                 : "vec4");
  if (End == TypeAt + 2) {
    S.BeforeMain +=
        formatv("{0} = {1}({2}({3}));", S[NameAt], Type, Load, Location);
    return;
  }
  // A target must be a constant, and only glslang knows the length.
  constexpr unsigned NumTargets = 8;
  for (unsigned Element = 0; Element != NumTargets; ++Element)
    S.BeforeMain += formatv("if ({0}.length() > {4}) {0}[{4} % {0}.length()] = "
                            "{1}({2}({3} + {4}));",
                            S[NameAt], Type, Load, Location, Element);
}

void mali::es::lowerFramebufferFetch(Shader &S) {
  if (!S.IsFragment)
    return;
  if (S.Extensions.contains("GL_ARM_shader_framebuffer_fetch"))
    declareVariable(S, "gl_LastFragColorARM", "mediump", "vec4",
                    "gl_LastFragData");
  if (S.Extensions.contains("GL_ARM_shader_framebuffer_fetch_depth_stencil")) {
    declareVariable(S, "gl_LastFragDepthARM", "highp", "float",
                    "gl_LastFragDepthARM");
    declareVariable(S, "gl_LastFragStencilARM", "lowp", "int",
                    "gl_LastFragStencilARM");
  }
  if (!S.Extensions.contains("GL_EXT_shader_framebuffer_fetch"))
    return;
  if (S.Version == 100)
    return declareVariable(
        S, "gl_LastFragData", "mediump", "vec4", "gl_LastFragData",
        S.Extensions.contains("GL_EXT_draw_buffers") ? NumDrawBuffers : 1);
  for (size_t At = 0; (At = S.find(At, {"inout"})) != S.size();)
    loadOutput(S, At);
}

void mali::es::deferInitialisers(Shader &S) {
  if (S.BeforeMain.empty())
    return;
  // What is known of the declaration at hand.
  std::string Name, Assignments;
  bool IsConstant = false, IsUnsized = false;
  for (size_t At = 0; At < S.size(); At = S.skipBrackets(At)) {
    IsConstant |= S[At] == "const";
    IsUnsized |= S[At] == "[" && S[At + 1] == "]";
    if (S.isIdentifier(At))
      Name = S[At];
    if (S[At] == "=" && !IsConstant) {
      size_t End = S.find(At, {",", ";"});
      Assignments += Name + S.joinOnLines(At, End) + ";";
      // An array may take its length from the initialiser.
      if (!IsUnsized)
        S.erase(At, End);
      At = End;
    }
    if (!S[At].ends_with(";"))
      continue;
    if (!Assignments.empty()) {
      std::string Function = S.makeName("initialiser");
      S.Tokens[At].Text += formatv("{2}void {0}() {{ {1} }{2}", Function,
                                   Assignments, S.lineOf(At));
      S.BeforeMain += Function + "();";
    }
    Assignments.clear();
    IsConstant = IsUnsized = false;
  }
}
