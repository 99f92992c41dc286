//===-- Versions.cpp - GLSL ES 1.00 and 3.00 to 3.10 ----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shader.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mali::es;

namespace {
/// Words of GLSL ES 1.00. `old=new` gives one a new spelling.
struct Vocabulary {
  StringLiteral Extension, Words;
};
} // namespace

static constexpr Vocabulary Vocabularies[] = {
    {"", "attribute=in const uniform varying break continue do for while if "
         "else in out inout float int void bool true false lowp mediump highp "
         "precision invariant discard return mat2 mat3 mat4 vec2 vec3 vec4 "
         "ivec2 ivec3 ivec4 bvec2 bvec3 bvec4 sampler2D samplerCube struct "
         "main radians degrees sin cos tan asin acos atan pow exp log exp2 "
         "log2 sqrt inversesqrt abs sign floor ceil fract mod min max clamp "
         "mix step smoothstep length distance dot cross normalize faceforward "
         "reflect refract matrixCompMult lessThan lessThanEqual greaterThan "
         "greaterThanEqual equal notEqual any all not texture2D=texture "
         "texture2DProj=textureProj texture2DLod=textureLod "
         "texture2DProjLod=textureProjLod textureCube=texture "
         "textureCubeLod=textureLod"},
    {"GL_OES_standard_derivatives", "dFdx dFdy fwidth"},
    {"GL_OES_EGL_image_external", "samplerExternalOES"},
    {"GL_OES_texture_3D",
     "sampler3D texture3D=texture texture3DProj=textureProj "
     "texture3DLod=textureLod texture3DProjLod=textureProjLod"},
    {"GL_EXT_shader_texture_lod",
     "texture2DLodEXT=textureLod texture2DProjLodEXT=textureProjLod "
     "textureCubeLodEXT=textureLod texture2DGradEXT=textureGrad "
     "texture2DProjGradEXT=textureProjGrad textureCubeGradEXT=textureGrad"},
    {"GL_EXT_shadow_samplers",
     "sampler2DShadow shadow2DEXT=texture shadow2DProjEXT=textureProj"},
    {"GL_EXT_frag_depth", "gl_FragDepthEXT=gl_FragDepth"},
    {"GL_EXT_draw_instanced", "gl_InstanceIDEXT=gl_InstanceID"},
};

/// What GLSL ES 3.10 and Vulkan take for themselves, of the names that 3.00
/// leaves to the user.
static constexpr StringLiteral LaterNames =
    "^(buffer|shared|precise|sampler(Shadow)?|[iu]?subpassInput(MS)?|"
    "[iu]?texture([123]D|Cube|Buffer).*|frexp|ldexp|fma|(un)?pack[SU]norm4x8|"
    "bitfield.*|bitCount|find[LM]SB|uaddCarry|usubBorrow|[iu]mulExtended|"
    "textureGather.*|image(Load|Store|Size|Atomic.*)|atomic[A-Z].*|barrier|"
    "(groupM|m)emoryBarrier.*|subgroup.*|subpassLoad)$";

/// Whether the word at \p At may be a swizzle or the suffix of a number.
static bool isSelector(const Shader &S, size_t At) {
  StringRef Word = S[At];
  return (Word.size() <= 4 &&
          Word.find_first_not_of("xyzwrgbastpq") == StringRef::npos) ||
         is_contained({"e", "E", "f", "F"}, Word) ||
         (Word.starts_with_insensitive("e") && all_of(Word.substr(1), isDigit));
}

/// Respells the words of 1.00, and gives the user's a name that no later
/// version has taken.
static void respell100(Shader &S) {
  StringMap<std::string> Spellings;
  for (const Vocabulary &V : Vocabularies)
    if (V.Extension.empty() || S.Extensions.contains(V.Extension))
      for (StringRef Word : split(V.Words, ' ')) {
        auto [Old, New] = Word.split('=');
        Spellings[Old] = New.empty() ? Old : New;
      }
  Spellings["varying"] = S.IsFragment ? "in" : "out";
  for (size_t At = 0; At != S.size(); ++At) {
    if (!S.isIdentifier(At) || isSelector(S, At))
      continue;
    auto [Entry, IsNew] = Spellings.try_emplace(S[At], S[At]);
    if (IsNew && !S[At].starts_with("gl_"))
      Entry->second = S.makeName(S[At]);
    S.Tokens[At].Text = Entry->second;
  }
}

static void respell300(Shader &S) {
  Regex IsTaken(LaterNames);
  StringMap<std::string> Spellings;
  for (size_t At = 0; At != S.size(); ++At) {
    if (!S.isIdentifier(At))
      continue;
    auto [Entry, IsNew] = Spellings.try_emplace(S[At], S[At]);
    if (IsNew && IsTaken.match(S[At]))
      Entry->second = S.makeName(S[At]);
    S.Tokens[At].Text = Entry->second;
  }
}

/// Vulkan lacks the layouts that leave the choice to the compiler.
static void chooseBlockLayouts(Shader &S) {
  for (size_t At = 0; At < S.size(); ++At)
    if (S[At] == "layout")
      for (size_t End = S.skipBrackets(At + 1); At + 1 < End; ++At)
        if (is_contained({"shared", "packed"}, S[At]) && S[At - 1] != "=")
          S.Tokens[At].Text = "std140";
}

/// In 1.00 a fragment shader repeats `invariant` on its inputs.
static void dropInvariantInputs(Shader &S) {
  for (size_t At = 0; At < S.size(); ++At) {
    if (S[At] != "invariant")
      continue;
    size_t End = S[At + 1] == "in" ? At + 1 : S.find(At, {";"}) + 1;
    S.erase(At, End);
    At = End - 1;
  }
}

/// The names that are declared as constants, and as nothing else.
static StringSet<> findConstants(const Shader &S) {
  StringSet<> Constants, Others;
  StringRef First = S[0];
  // A comma goes on with a declaration only at its depth of parentheses.
  constexpr int None = INT_MIN;
  int Depth = 0, DeclarationDepth = None;
  for (size_t At = 1; At < S.size(); ++At) {
    StringRef Before = S[At - 1];
    Depth += (Before == "(") - (Before == ")");
    if (is_contained({";", "{", "}"}, Before)) {
      First = S[At];
      DeclarationDepth = None;
    }
    if (!S.isIdentifier(At))
      continue;
    if (Before == "," ? Depth == DeclarationDepth
                      : S.isIdentifier(At - 1) && !S.startsExpression(At - 1)) {
      DeclarationDepth = Depth;
      (First == "const" ? Constants : Others).insert(S[At]);
    }
  }
  for (StringRef Name : Others.keys())
    Constants.erase(Name);
  return Constants;
}

static bool hasVariableIndex(const Shader &S, StringRef Array) {
  StringSet<> Constants = findConstants(S);
  auto IsVariable = [&](size_t At) {
    return S.isIdentifier(At) && S[At] != "int" && !Constants.contains(S[At]);
  };
  return any_of(seq(S.size()), [&](size_t At) {
    return S[At] == Array &&
           any_of(seq(At + 1, S.skipSubscripts(At + 1)), IsVariable);
  });
}

static void declareColors(Shader &S) {
  unsigned Count =
      S.Extensions.contains("GL_EXT_draw_buffers") ? NumDrawBuffers : 1;
  S.replaceAll("gl_MaxDrawBuffers", utostr(Count));
  if (!S.IsFragment)
    return;
  std::string Data = S.makeName("gl_FragData");
  std::string Color = S.makeName("gl_FragColor");
  size_t Use = find_if(S.Tokens,
                       [](const Token &T) { return T.Text == "gl_FragData"; }) -
               S.Tokens.begin();
  bool HasData = S.replaceAll("gl_FragData", Data);
  bool HasColor = S.replaceAll("gl_FragColor", Color);
  if (HasData && HasColor)
    return S.fail(Use, "cannot use both gl_FragColor and gl_FragData");
  if (!HasData && !HasColor)
    return;
  std::string Variable =
      HasColor ? Color : formatv("{0}[{1}]", Data, Count).str();
  S.Prologue += "layout(location = 0) out mediump vec4 ";
  if (HasColor ? Count == 1 : !hasVariableIndex(S, Data)) {
    S.Prologue += Variable + ";";
    return;
  }
  // gl_FragColor goes to every draw buffer, and later versions index outputs
  // only with constants.
  std::string Output = S.makeName("gl_FragData");
  S.Prologue += formatv("{0}[{1}]; mediump vec4 {2};", Output, Count, Variable);
  for (unsigned Target = 0; Target != Count; ++Target)
    S.AfterMain +=
        formatv("{0}[{1}] = {2};", Output, Target,
                HasColor ? Color : formatv("{0}[{1}]", Data, Target).str());
}

void mali::es::upgradeVersion(Shader &S) {
  if (S.Version >= 300) {
    chooseBlockLayouts(S);
    S.replaceAll("gl_MaxDrawBuffers", utostr(NumDrawBuffers));
  }
  if (S.Version == 300)
    respell300(S);
  if (S.Version != 100)
    return;
  respell100(S);
  if (S.IsFragment)
    dropInvariantInputs(S);
  declareColors(S);
  S.Prologue += "precision lowp sampler2DShadow;";
}
