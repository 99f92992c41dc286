//===-- Shader.cpp - Preprocessed GLSL ES, as tokens ----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mali::es;

static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

/// Notes an #extension. \returns what takes the place of \p Directive.
static StringRef readDirective(StringRef Directive, StringSet<> &Extensions) {
  StringRef Rest = Directive;
  bool IsOurs = Rest.consume_front(ExtensionPragma);
  if (IsOurs || Rest.consume_front("#extension ")) {
    StringRef Name = Rest.take_while(isWordCharacter);
    if (!Rest.drop_front(Name.size()).contains("disable"))
      Extensions.insert(Name);
  }
  if (IsOurs || Directive.starts_with("#version"))
    return "";
  // The preprocessor joins the words of a pragma.
  return Directive == "#pragma STDGLinvariant(all)"
             ? "#pragma STDGL invariant(all)"
             : Directive;
}

void Shader::read(StringRef Text, StringRef File) {
  std::string Space;
  unsigned Line = 0;
  for (StringRef Rest : split(Text, '\n')) {
    ++Line;
    Rest = Rest.trim();
    if (Rest.starts_with("#")) {
      Space += readDirective(Rest, Extensions);
      if (Rest.consume_front("#line ") && !Rest.consumeInteger(10, Line)) {
        --Line;
        if (!Rest.empty())
          Files.insert(File = Rest.trim(" \""));
      }
      Rest = "";
    }
    // This is how the preprocessor prints a character that it does not know.
    if (Rest.contains("<bad token>") && !Failure)
      Failure = {(File + ":" + Twine(Line)).str(),
                 "the line has a character that GLSL does not allow, such as a "
                 "no-break space"};
    while (!Rest.empty()) {
      StringRef Word = Rest.take_while(isWordCharacter);
      if (Word.empty())
        Word = Rest.take_front();
      Rest = Rest.drop_front(Word.size());
      if (Word == " ")
        Space += ' ';
      else
        Tokens.push_back({std::exchange(Space, {}), Word.str(), File, Line});
    }
    Space += '\n';
  }
  Tokens.push_back({Space, "", File, Line});
}

std::string Shader::print(StringRef File) const {
  std::string Text =
      formatv("#version {0} es\n"
              "#extension GL_GOOGLE_cpp_style_line_directive : enable\n",
              std::max(Version, 310u));
  // Older shaders rely on these.
  if (Version < 310)
    Text +=
        "#extension GL_EXT_shader_non_constant_global_initializers : enable\n";
  // 1.00 lets a loop's counter index an array of samplers.
  if (Version == 100)
    Text += "#extension GL_EXT_gpu_shader5 : enable\n";
  // The prologue is on line 0, which no message or listing shows.
  Text += formatv("#line 0 \"{0}\"\n{1}\n", File, Prologue);
  std::string Main = (NamePrefix + "main").str();
  bool WrapsMain = false;
  int64_t OpenBraces = 0;
  for (size_t At = 0; At != size(); ++At) {
    bool IsMain = (*this)[At] == "main" && (*this)[At + 1] == "(" &&
                  !(BeforeMain.empty() && AfterMain.empty());
    WrapsMain |= IsMain;
    // A #line may follow, with anything in its file's name.
    StringRef Code = (*this)[At].split('\n').first;
    OpenBraces += Code.count('{') - Code.count('}');
    Text += Tokens[At].Space;
    Text += IsMain ? Main : Tokens[At].Text;
  }
  // An unfinished shader gets an error about its own end.
  if (OpenBraces > 0)
    return Text.substr(0, Text.find_last_not_of('\n') + 1);
  if (size() > 1 && (!Epilogue.empty() || WrapsMain))
    Text += lineOf(size() - 2) + Epilogue;
  if (WrapsMain)
    Text += "void main() {" + BeforeMain + Main + "();" + AfterMain + "}";
  return Text;
}

bool Shader::isIdentifier(size_t At) const {
  StringRef Text = (*this)[At];
  return !Text.empty() && isWordCharacter(Text[0]) && !isDigit(Text[0]);
}

bool Shader::isPrecision(size_t At) const {
  return is_contained({"lowp", "mediump", "highp"}, (*this)[At]);
}

bool Shader::startsExpression(size_t At) const {
  return is_contained({"return", "else", "do"}, (*this)[At]);
}

size_t Shader::find(size_t At, ArrayRef<StringRef> Wanted) const {
  while (At < size() && !is_contained(Wanted, (*this)[At]))
    At = skipBrackets(At);
  return std::min(At, size());
}

size_t Shader::skipBrackets(size_t Open) const {
  int Depth = 0;
  do {
    StringRef Text = (*this)[Open++];
    Depth += is_contained({"(", "[", "{"}, Text);
    Depth -= is_contained({")", "]", "}"}, Text);
  } while (Depth > 0 && Open < size());
  return Open;
}

size_t Shader::skipSubscripts(size_t At) const {
  while ((*this)[At] == "[")
    At = skipBrackets(At);
  return At;
}

size_t Shader::findStart(size_t At) const {
  auto Ends = [](StringRef Text) {
    return Text.ends_with(";") || Text == "{" || Text == "}";
  };
  size_t Start = At;
  while (Start && !Ends((*this)[Start - 1]))
    --Start;
  while (Start != At && (*this)[Start].empty())
    ++Start;
  return Start;
}

size_t Shader::skipStatement(size_t At) const {
  // Each `if` and `do` that is waiting for the end of its body.
  SmallVector<StringRef> Open;
  do {
    while (is_contained({"if", "do", "for", "while", "switch"}, (*this)[At])) {
      StringRef Word = (*this)[At];
      if (Word == "if" || Word == "do")
        Open.push_back(Word);
      At = Word == "do" ? At + 1 : skipBrackets(At + 1);
    }
    At = (*this)[At] == "{" ? skipBrackets(At) : find(At, {";"}) + 1;
    while (!Open.empty() && (Open.back() == "do" || (*this)[At] != "else"))
      if (Open.pop_back_val() == "do")
        At = find(At, {";"}) + 1;
    if (Open.empty())
      return At;
    Open.pop_back();
  } while (++At < size());
  return size();
}

std::string Shader::join(size_t Begin, size_t End) const {
  std::string Text;
  for (size_t At = Begin; At < std::min(End, size()); ++At)
    Text +=
        (At == Begin || Tokens[At].Space.empty() ? "" : " ") + Tokens[At].Text;
  return Text;
}

std::string Shader::lineOf(size_t At) const {
  const Token &T = Tokens[std::min(At, size() - 1)];
  StringRef Quote = all_of(T.File, isDigit) ? "" : "\"";
  return formatv("\n#line {0} {1}{2}{1}\n", T.Line, Quote, T.File);
}

std::string Shader::joinOnLines(size_t Begin, size_t End) const {
  std::string Text;
  for (size_t At = Begin; At < std::min(End, size()); ++At) {
    if (At == Begin || is_contained(Tokens[At].Space, '\n'))
      Text += lineOf(At);
    else
      Text += Tokens[At].Space;
    Text += Tokens[At].Text;
  }
  return Text;
}

void Shader::replace(size_t Begin, size_t End, const Twine &Text) {
  std::string Replacement = Text.str();
  for (size_t At = Begin; At < std::min(End, size()); ++At)
    Tokens[At].Text = std::exchange(Replacement, {});
}

bool Shader::replaceAll(StringRef Name, StringRef Text) {
  bool Found = false;
  for (Token &T : Tokens)
    if (T.Text == Name) {
      T.Text = Text;
      Found = true;
    }
  return Found;
}

std::string Shader::makeName(const Twine &Shown) {
  ShownNames.push_back(show(Shown.str()));
  return (NamePrefix + Twine(ShownNames.size() - 1) + "x").str();
}

std::string Shader::show(StringRef Text) const {
  std::string Shown;
  while (!Text.empty()) {
    auto [Before, Rest] = Text.split(NamePrefix);
    Shown += Before;
    size_t Number = 0;
    if (!Rest.consumeInteger(10, Number) && Number < ShownNames.size() &&
        Rest.consume_front("x"))
      Shown += ShownNames[Number];
    Text = Rest;
  }
  return Shown;
}

void Shader::fail(size_t At, const Twine &Message) {
  const Token &Where = Tokens[std::min(At, size() - 1)];
  if (!Failure)
    Failure = {(Where.File + ":" + Twine(Where.Line)).str(), Message.str()};
}
