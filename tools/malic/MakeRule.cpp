//===-- MakeRule.cpp - The text of a depfile ------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MakeRule.h"

using namespace llvm;

static Error appendPath(std::string &Rule, StringRef Path, bool IsTarget) {
  // A name that ends in a bracket is a member of an archive.
  if (Path.find_first_of(IsTarget ? "\n\r\t" : "\n\r") != StringRef::npos ||
      Path.ends_with('\\') || Path.ends_with(' ') ||
      (Path.ends_with(')') && Path.contains('(')))
    return createStringError("make cannot read the path '" + Path +
                             "' in a depfile");

  StringRef Separators = IsTarget ? " #:;%" : " #:;|\t";
  bool IsPattern = Path.find_first_of("*?[") != StringRef::npos;
  size_t Backslashes = 0;
  for (char C : Path) {
    if (IsPattern && StringRef("*?[\\").contains(C)) {
      Rule += '\\';
      Backslashes += C == '\\';
    } else if (Separators.contains(C)) {
      // Make looks for a semicolon twice, and halves the backslashes each time.
      Rule.append(C == ';' ? 3 * Backslashes + 3 : Backslashes + 1, '\\');
    }
    Backslashes = C == '\\' ? Backslashes + 1 : 0;
    // No backslash keeps '=' from making the line an assignment.
    Rule += C == '$' ? "$$" : C == '=' ? "$(strip =)" : std::string(1, C);
  }
  return Error::success();
}

Expected<std::string> mali::writeMakeRule(StringRef Target,
                                          ArrayRef<StringRef> Prerequisites) {
  std::string Rule;
  if (Error E = appendPath(Rule, Target, /*IsTarget=*/true))
    return std::move(E);
  // "&:" would group the targets.
  Rule += Target.ends_with('&') ? " :" : ":";
  for (StringRef Path : Prerequisites)
    if (Error E = appendPath(Rule += ' ', Path, /*IsTarget=*/false))
      return std::move(E);
  return Rule + '\n';
}
