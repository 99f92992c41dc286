//===-- MaliMetadataTree.h - Untyped metadata -------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The form between the typed records and their two encodings. Unlike
// msgpack::Document it keeps keys in order, and its text form is cheap enough
// to parse in every pass that needs the record.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_UTILS_MALIMETADATATREE_H
#define LLVM_LIB_TARGET_MALI_UTILS_MALIMETADATATREE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <string>
#include <vector>

namespace llvm::Mali {

struct MetadataNode {
  enum NodeKind : uint8_t {
    Unknown,
    Integer,
    Boolean,
    String,
    Bytes,
    List,
    Map
  };

  NodeKind Kind = Unknown;
  /// Set on the children of a map. It points into the parsed input.
  StringRef Key;
  uint64_t Number = 0;
  std::string Text;
  std::vector<MetadataNode> Children;

  std::string toMessagePack() const;
  static Expected<MetadataNode> fromMessagePack(StringRef Input);

  /// Prints YAML in flow style, on one line unless \p Wrap is set.
  void print(raw_ostream &OS, bool Wrap) const;
  static Expected<MetadataNode> parse(StringRef Input);
};

} // namespace llvm::Mali

#endif // LLVM_LIB_TARGET_MALI_UTILS_MALIMETADATATREE_H
