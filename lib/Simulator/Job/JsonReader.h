//===-- JsonReader.h - JSON with located errors -----------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A reader carries on after a mistake, with empty values, and keeps the first
// error. So the code that describes a format needs only one check at its end.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SIMULATOR_JOB_JSONREADER_H
#define MALI_LIB_SIMULATOR_JOB_JSONREADER_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/JSON.h"

namespace mali::sim {

/// A value of a JsonDocument, or the place where one is absent.
class JsonField {
public:
  JsonField(const llvm::json::Value *Value, std::string Path,
            std::string &FirstError)
      : Value(Value), Path(std::move(Path)), FirstError(&FirstError) {}

  /// False if it is absent or null.
  explicit operator bool() const { return Value && !Value->getAsNull(); }
  JsonField operator[](llvm::StringRef Key) const;
  /// An absent list is empty, if \p Least allows that.
  std::vector<JsonField> list(size_t Least = 0, size_t Most = SIZE_MAX) const;
  /// For long lists, which would be slow to read field by field.
  std::vector<double> numbers() const;

  llvm::StringRef string() const;
  bool boolean() const;
  double number() const;
  uint64_t integer(uint64_t Most) const;
  uint32_t word() const { return integer(UINT32_MAX); }
  /// Bytes written as a hex string.
  std::vector<uint8_t> bytes() const;

  /// A string that \p Parse turns into an optional.
  template <typename ParserT> auto named(ParserT Parse) const {
    auto Parsed = Parse(string());
    if (!Parsed)
      fail("'" + string() + "' is not known");
    return Parsed.value_or(typename decltype(Parsed)::value_type());
  }

  void fail(const llvm::Twine &Text) const;
  void check(llvm::Error E) const;

private:
  void expected(const llvm::Twine &What) const;

  const llvm::json::Value *Value;
  std::string Path;
  std::string *FirstError;
};

class JsonDocument {
public:
  static llvm::Expected<JsonDocument> parse(llvm::StringRef Text);

  JsonField root() { return {&Root, "", FirstError}; }
  /// The first mistake that reading has met.
  llvm::Error status() const;

private:
  explicit JsonDocument(llvm::json::Value Root) : Root(std::move(Root)) {}

  llvm::json::Value Root;
  std::string FirstError;
};

} // namespace mali::sim

#endif // MALI_LIB_SIMULATOR_JOB_JSONREADER_H
