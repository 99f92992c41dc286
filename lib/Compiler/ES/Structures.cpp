//===-- Structures.cpp - Samplers in structures ---------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Vulkan keeps samplers out of structures. Each becomes a variable of its own
// beside every uniform and parameter of the structure, so `lights[i].map`
// becomes `lights_map[i]`, and an argument becomes a list of arguments.
//
//===----------------------------------------------------------------------===//

#include "Shader.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mali::es;

/// Nested structures could double their samplers at each level.
static constexpr size_t MaxSamplers = 1024;

namespace {

struct Sampler {
  /// The members that lead to it, as in ".shadow.map".
  std::string Path;
  std::string Type;
  /// The sizes of all the arrays on the way.
  std::string Sizes;
};

struct Structure {
  std::string Name;
  std::vector<Sampler> Samplers;
  /// The members that hold samplers. A sampler itself has no structure.
  StringMap<const Structure *> Members;
  /// Without other members, nothing is left of the structure.
  bool HasData = false;
};

struct Variable {
  std::string Name;
  /// The braces around it. A parameter is inside its function's.
  unsigned Depth;
  /// Null for a variable that only hides another.
  const Structure *Type;
  /// The variable of each sampler, by its path.
  StringMap<std::string> Parts;
  /// Its scope starts after its initialiser, and may end before the braces do.
  size_t Begin = 0, End = SIZE_MAX;
};

class Splitter {
public:
  explicit Splitter(Shader &S) : S(S) {}
  void run();

private:
  size_t defineStructure(size_t At);
  void splitMembers(Structure &Into, size_t Begin, size_t End);
  size_t declare(const Structure &Type, size_t At);
  std::string declareOne(const Structure &Type, size_t &At, StringRef Sizes,
                         StringRef Before, StringRef After);
  void use(const Variable &V, size_t At);
  bool isDeclared(size_t At) const;
  void hide(size_t At);
  const Structure *findStructure(StringRef Name) const {
    auto Found = Structures.find(Name);
    return Found == Structures.end() ? nullptr : &Found->second;
  }

  Shader &S;
  Regex IsOpaque{"(^| )[iu]?(sampler|image)([123]D|Cube|Buffer)"};
  StringMap<Structure> Structures;
  std::vector<Variable> Variables;
  unsigned Braces = 0;
  bool InParameters = false;
  /// The last `for` or `while`.
  size_t Loop = 0;
};

} // namespace

/// Reads the member declaration from \p Begin to its semicolon at \p End.
void Splitter::splitMembers(Structure &Into, size_t Begin, size_t End) {
  size_t TypeAt = Begin + S.isPrecision(Begin);
  const Structure *Inner = findStructure(S[TypeAt]);
  if (!Inner && !IsOpaque.match(S[TypeAt])) {
    Into.HasData = true;
    return;
  }
  size_t First = S.skipSubscripts(TypeAt + 1);
  for (size_t At = First; At < End; At = S.skipSubscripts(At + 1) + 1) {
    std::string Path = ("." + S[At]).str();
    std::string Sizes =
        S.join(At + 1, S.skipSubscripts(At + 1)) + S.join(TypeAt + 1, First);
    Into.Members[S[At]] = Inner;
    if (!Inner)
      Into.Samplers.push_back({Path, S.join(Begin, TypeAt + 1), Sizes});
    else
      for (const Sampler &Part : Inner->Samplers)
        Into.Samplers.push_back(
            {Path + Part.Path, Part.Type, Sizes + Part.Sizes});
    if (Into.Samplers.size() > MaxSamplers)
      return S.fail(At, "a structure may hold at most " + Twine(MaxSamplers) +
                            " samplers");
  }
  if (Inner && Inner->HasData)
    Into.HasData = true;
  else
    S.erase(Begin, End + 1);
}

/// \returns the position after what the `struct` at \p At declares.
size_t Splitter::defineStructure(size_t At) {
  size_t Open = At + 1 + S.isIdentifier(At + 1);
  if (S[Open] != "{")
    return Open;
  size_t End = S.skipBrackets(Open);
  Structure Defined;
  for (size_t Begin = Open + 1; Begin + 1 < End && !S.Failure;) {
    size_t Semicolon = S.find(Begin, {";", "}"});
    splitMembers(Defined, Begin, Semicolon);
    Begin = Semicolon + 1;
  }
  if (Defined.Samplers.empty())
    return End;
  Defined.Name = Open == At + 1 ? S.makeName("struct") : S[At + 1].str();
  auto [Entry, IsNew] = Structures.try_emplace(Defined.Name, Defined);
  if (!IsNew) {
    S.fail(At, "'" + Defined.Name + "' : redefinition");
    return End;
  }

  // The definition and its variables become two declarations.
  size_t Start = S.findStart(At);
  bool IsUniform = S[At - 1] == "uniform";
  S.replace(Start, Open, "struct " + Defined.Name);
  S.Tokens[End - 1].Text = "};";
  if (!Defined.HasData)
    S.erase(Start, End);
  if (S[End] == ";") {
    S.erase(End, End + 1);
    return End + 1;
  }
  if (!IsUniform)
    S.fail(At, "a structure with samplers must be a uniform or a parameter");
  return declare(Entry->second, End);
}

/// Reads the name and sizes at \p At. \returns the declarations of its parts,
/// each between \p Before and \p After.
std::string Splitter::declareOne(const Structure &Type, size_t &At,
                                 StringRef Sizes, StringRef Before,
                                 StringRef After) {
  // A prototype need not name its parameters.
  std::string Name = S.isIdentifier(At) ? S[At++].str() : S.makeName("");
  size_t End = S.skipSubscripts(At);
  std::string AllSizes = S.join(At, End) + Sizes.str(), Text;
  At = End;
  Variable &V = Variables.emplace_back(Variable{Name, InParameters, &Type, {}});
  if (Type.HasData)
    Text = (Before + Type.Name + " " + Name + AllSizes + After).str();
  for (const Sampler &Part : Type.Samplers) {
    std::string &Own = V.Parts[Part.Path] = S.makeName(Name + Part.Path);
    Text +=
        (Before + Part.Type + " " + Own + AllSizes + Part.Sizes + After).str();
  }
  return Text;
}

/// Rewrites the uniforms or the parameter that follow a type's name from \p At.
size_t Splitter::declare(const Structure &Type, size_t At) {
  size_t End = S.skipSubscripts(At);
  std::string Sizes = S.join(At, End), Text;
  if (InParameters) {
    Text = declareOne(Type, End, Sizes, " ", ",");
    Text.pop_back();
  } else {
    do
      Text += declareOne(Type, End, Sizes, "uniform ", ";");
    while (S[End++] == ",");
    if (S[End - 1] != ";")
      S.fail(End - 1, "expected ';' after the uniform");
  }
  // An unnamed parameter has no token but its type.
  S.replace(At - InParameters, End, Text);
  return End;
}

/// Whether the tokens from \p Begin to \p End assign, or call a function.
static bool mayHaveEffects(const Shader &S, size_t Begin, size_t End) {
  if (Regex(R"(\+\+|--|[^=!<>]=[^=]|<<=|>>=)").match(S.join(Begin, End)))
    return true;
  return any_of(seq(Begin, End), [&](size_t At) {
    return S.isIdentifier(At) && S[At + 1] == "(" && S[At] != "int" &&
           S[At] != "uint";
  });
}

void Splitter::use(const Variable &V, size_t At) {
  const Structure *Type = V.Type;
  std::string Path, Subscripts;
  size_t End = At + 1;
  while (Type) {
    size_t Dot = S.skipSubscripts(End);
    Subscripts += S.join(End, Dot);
    End = Dot;
    bool IsCall = S[At - 2] == "]" ||
                  (S.isIdentifier(At - 2) && !S.startsExpression(At - 2));
    if (S[At - 1] == "(" && S[End] == ")" && !IsCall) {
      --At;
      ++End;
      continue;
    }
    if (S[Dot] != ".")
      break;
    auto Member = Type->Members.find(S[Dot + 1]);
    if (Member == Type->Members.end()) {
      // Only the samplers are left to give an array's length.
      if (!Type->HasData && S[Dot + 1] == "length")
        S.replace(At, End,
                  V.Parts.lookup(Path + Type->Samplers[0].Path) + Subscripts);
      return;
    }
    Path += S.join(Dot, Dot + 1) + Member->first().str();
    Type = Member->second;
    End += 2;
  }
  if (!Type)
    return S.replace(At, End, V.Parts.lookup(Path) + Subscripts);

  if (!is_contained({"(", ","}, S[At - 1]) || !is_contained({")", ","}, S[End]))
    return S.fail(At, "a structure with samplers can only be passed whole to a "
                      "function");
  SmallVector<std::string> Arguments;
  if (Type->HasData)
    Arguments.push_back(S.join(At, End));
  for (const Sampler &Part : Type->Samplers)
    Arguments.push_back(V.Parts.lookup(Path + Part.Path) + Subscripts);
  if (Arguments.size() > 1 && mayHaveEffects(S, At, End))
    return S.fail(At, "the index of a structure with samplers is computed once "
                      "for each part; put it in a variable first");
  S.replace(At, End, llvm::join(Arguments, ","));
}

/// Whether the name at \p At is being declared, and not used.
bool Splitter::isDeclared(size_t At) const {
  if (S.isIdentifier(S.skipSubscripts(At + 1)))
    return false;
  if (S.isIdentifier(At - 1))
    return !S.startsExpression(At - 1) &&
           !is_contained({"uniform", "const", "in", "out", "inout"}, S[At - 1]);
  if (S[At - 1] == "]")
    return true;
  return S[At - 1] == "," && S[S.skipSubscripts(At + 1)] != "." &&
         S[S.find(At, {";", ")"})] == ";";
}

void Splitter::hide(size_t At) {
  Variable V{S[At].str(), std::max(Braces, 1u), nullptr, {}};
  V.Begin = S.find(At, {",", ";", ")"});
  if (Loop && At < S.skipBrackets(Loop + 1))
    V.End = S.skipStatement(Loop);
  else if (S.find(S.findStart(At), {"if", "else", "do", "while", ")"}) < At)
    V.End = S.find(At, {";"});
  Variables.push_back(std::move(V));
}

void Splitter::run() {
  for (size_t At = 0; At < S.size() && !S.Failure; ++At) {
    StringRef Word = S[At];
    Braces += Word == "{";
    Braces -= Word == "}" && Braces;
    if (Word == "(" && !Braces)
      InParameters = true;
    if (Word == "{" || Word == ";" || Word == "uniform")
      InParameters = false;
    if (Word == "}" || Word == ";")
      while (!Variables.empty() && Variables.back().Depth > Braces)
        Variables.pop_back();
    if (Word == "for" || Word == "while")
      Loop = At;
    if (!S.isIdentifier(At) || S[At - 1] == ".")
      continue;

    auto Known = find_if(reverse(Variables), [&](const Variable &V) {
      return V.Name == Word && V.Begin <= At && At < V.End;
    });
    const Structure *Type = findStructure(Word);
    if (Word == "struct" && !Braces) {
      At = defineStructure(At) - 1;
    } else if ((Type || Known != Variables.rend()) && isDeclared(At)) {
      hide(At);
    } else if (Known != Variables.rend()) {
      if (Known->Type)
        use(*Known, At);
    } else if (Type) {
      if (!InParameters && (Braces || S[At - 1] != "uniform"))
        return S.fail(
            At, "a structure with samplers must be a uniform or a parameter");
      if (!InParameters)
        S.erase(S.findStart(At), At + 1);
      At = declare(*Type, At + 1) - 1;
    }
  }
}

void mali::es::splitSamplersFromStructures(Shader &S) { Splitter(S).run(); }
