//===-- MaliMetadataTree.cpp - Encodings of metadata ----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliMetadataTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::Mali;

/// Real records nest five deep. The limit protects the readers' stacks.
static constexpr unsigned MaxDepth = 32;

static void write(msgpack::Writer &Out, const MetadataNode &Node) {
  switch (Node.Kind) {
  case MetadataNode::Unknown:
    return Out.writeNil();
  case MetadataNode::Integer:
    return Out.write(Node.Number);
  case MetadataNode::Boolean:
    return Out.write(Node.Number != 0);
  case MetadataNode::String:
    return Out.write(StringRef(Node.Text));
  case MetadataNode::Bytes:
    return Out.write(MemoryBufferRef(Node.Text, ""));
  case MetadataNode::List:
    Out.writeArraySize(Node.Children.size());
    break;
  case MetadataNode::Map:
    Out.writeMapSize(Node.Children.size());
    break;
  }
  for (const MetadataNode &Child : Node.Children) {
    if (Node.Kind == MetadataNode::Map)
      Out.write(Child.Key);
    write(Out, Child);
  }
}

std::string MetadataNode::toMessagePack() const {
  std::string Result;
  raw_string_ostream OS(Result);
  msgpack::Writer Out(OS);
  write(Out, *this);
  return Result;
}

static Error readObject(msgpack::Reader &In, msgpack::Object &Object) {
  Expected<bool> Found = In.read(Object);
  if (!Found)
    return Found.takeError();
  return *Found ? Error::success() : createStringError("the data is truncated");
}

static Error read(msgpack::Reader &In, MetadataNode &Node, unsigned Depth) {
  if (Depth > MaxDepth)
    return createStringError("the data is nested too deeply");
  msgpack::Object Object;
  if (Error E = readObject(In, Object))
    return E;

  switch (Object.Kind) {
  case msgpack::Type::Int:
    Node.Kind = Object.Int < 0 ? MetadataNode::Unknown : MetadataNode::Integer;
    Node.Number = Object.Int;
    return Error::success();
  case msgpack::Type::UInt:
    Node.Kind = MetadataNode::Integer;
    Node.Number = Object.UInt;
    return Error::success();
  case msgpack::Type::Boolean:
    Node.Kind = MetadataNode::Boolean;
    Node.Number = Object.Bool;
    return Error::success();
  case msgpack::Type::String:
    Node.Kind = MetadataNode::String;
    Node.Text = Object.Raw.str();
    return Error::success();
  case msgpack::Type::Binary:
    Node.Kind = MetadataNode::Bytes;
    Node.Text = Object.Raw.str();
    return Error::success();
  case msgpack::Type::Array:
    Node.Kind = MetadataNode::List;
    break;
  case msgpack::Type::Map:
    Node.Kind = MetadataNode::Map;
    break;
  default:
    // A later version may store anything under a key that we do not read.
    return Error::success();
  }

  for (size_t I = 0; I != Object.Length; ++I) {
    MetadataNode &Child = Node.Children.emplace_back();
    if (Node.Kind == MetadataNode::Map) {
      msgpack::Object Key;
      if (Error E = readObject(In, Key))
        return E;
      if (Key.Kind != msgpack::Type::String)
        return createStringError("a key is not a string");
      Child.Key = Key.Raw;
    }
    if (Error E = read(In, Child, Depth + 1))
      return E;
  }
  return Error::success();
}

Expected<MetadataNode> MetadataNode::fromMessagePack(StringRef Input) {
  msgpack::Reader In(Input);
  MetadataNode Root;
  if (Error E = read(In, Root, 0))
    return std::move(E);
  return Root;
}

static bool isWordCharacter(char C) {
  return isAlnum(C) || C == '_' || C == '.' || C == '-';
}

static void printString(raw_ostream &OS, StringRef Text) {
  bool IsPlain = !Text.empty() && (isAlpha(Text[0]) || Text[0] == '_') &&
                 all_of(Text, isWordCharacter) && Text != "true" &&
                 Text != "false";
  if (IsPlain) {
    OS << Text;
    return;
  }
  OS << '"';
  for (unsigned char C : Text) {
    if (C < ' ' || C == '"' || C == '\\')
      OS << "\\x" << hexdigit(C >> 4) << hexdigit(C & 15);
    else
      OS << C;
  }
  OS << '"';
}

static bool holdsMap(const MetadataNode &Node) {
  return any_of(Node.Children, [](const MetadataNode &Child) {
    return Child.Kind == MetadataNode::Map || holdsMap(Child);
  });
}

/// With \p Wrap, the outer maps and all that hold maps get a line a child.
static void print(raw_ostream &OS, const MetadataNode &Node, bool Wrap,
                  unsigned Depth) {
  switch (Node.Kind) {
  case MetadataNode::Unknown:
    OS << "null";
    return;
  case MetadataNode::Integer:
    // Handles, masks and literals are the large numbers, and read best in hex.
    if (Node.Number >> 24)
      OS << "0x" << utohexstr(Node.Number, /*LowerCase=*/true);
    else
      OS << Node.Number;
    return;
  case MetadataNode::Boolean:
    OS << toStringRef(Node.Number != 0);
    return;
  case MetadataNode::String:
    return printString(OS, Node.Text);
  case MetadataNode::Bytes:
    OS << '"' << toHex(Node.Text, /*LowerCase=*/true) << '"';
    return;
  case MetadataNode::List:
  case MetadataNode::Map:
    break;
  }

  bool IsMap = Node.Kind == MetadataNode::Map;
  constexpr unsigned ProgramDepth = 2;
  Wrap &= holdsMap(Node) || (IsMap && Depth <= ProgramDepth);
  OS << (IsMap ? '{' : '[');
  ListSeparator Separator(Wrap ? "," : ", ");
  for (const MetadataNode &Child : Node.Children) {
    OS << Separator;
    if (Wrap)
      (OS << '\n').indent(2 * Depth + 2);
    if (IsMap)
      OS << Child.Key << ": ";
    print(OS, Child, Wrap, Depth + 1);
  }
  if (Wrap)
    (OS << '\n').indent(2 * Depth);
  OS << (IsMap ? '}' : ']');
}

void MetadataNode::print(raw_ostream &OS, bool Wrap) const {
  ::print(OS, *this, Wrap, 0);
}

namespace {

class TextParser {
public:
  explicit TextParser(StringRef Input) : Rest(Input) {}

  Error parseDocument(MetadataNode &Root) {
    if (Error E = parseValue(Root, 0))
      return E;
    skipBlanks();
    return Rest.empty() ? Error::success() : expected("nothing more");
  }

private:
  StringRef Rest;

  Error expected(const Twine &What) const {
    if (Rest.empty())
      return createStringError("expected " + What + " at the end");
    StringRef Line = Rest.substr(0, Rest.find_first_of("\r\n"));
    return createStringError("expected " + What + " at '" +
                             Line.take_front(32) + "'");
  }

  void skipBlanks() {
    for (Rest = Rest.drop_while(isSpace); Rest.starts_with('#');)
      Rest = Rest.substr(Rest.find('\n')).drop_while(isSpace);
  }

  bool consume(char C) {
    skipBlanks();
    return Rest.consume_front(StringRef(&C, 1));
  }

  StringRef takeWord() {
    skipBlanks();
    StringRef Word = Rest.take_while(isWordCharacter);
    Rest = Rest.drop_front(Word.size());
    return Word;
  }

  Error parseQuoted(MetadataNode &Node) {
    Node.Kind = MetadataNode::String;
    while (!Rest.consume_front("\"")) {
      if (Rest.empty())
        return expected("'\"'");
      uint8_t Byte = Rest.front();
      size_t Length = 1;
      if (Byte == '\\') {
        if (Rest.size() < 4 || Rest[1] != 'x' ||
            !tryGetHexFromNibbles(Rest[2], Rest[3], Byte))
          return expected("an escape of the form \\xNN");
        Length = 4;
      }
      Node.Text += static_cast<char>(Byte);
      Rest = Rest.drop_front(Length);
    }
    return Error::success();
  }

  Error parseCollection(MetadataNode &Node, char Close, unsigned Depth) {
    while (!consume(Close)) {
      MetadataNode &Child = Node.Children.emplace_back();
      if (Node.Kind == MetadataNode::Map) {
        Child.Key = takeWord();
        if (Child.Key.empty())
          return expected("a key");
        if (!consume(':'))
          return expected("':'");
      }
      if (Error E = parseValue(Child, Depth + 1))
        return E;
      if (!consume(',') && !Rest.starts_with(Close))
        return expected("',' or '" + Twine(Close) + "'");
    }
    return Error::success();
  }

  Error parseValue(MetadataNode &Node, unsigned Depth) {
    if (Depth > MaxDepth)
      return expected("less nesting");
    if (consume('{')) {
      Node.Kind = MetadataNode::Map;
      return parseCollection(Node, '}', Depth);
    }
    if (consume('[')) {
      Node.Kind = MetadataNode::List;
      return parseCollection(Node, ']', Depth);
    }
    if (consume('"'))
      return parseQuoted(Node);

    StringRef Word = takeWord();
    if (Word.empty())
      return expected("a value");
    if (Word == "true" || Word == "false") {
      Node.Kind = MetadataNode::Boolean;
      Node.Number = Word == "true";
    } else if (isDigit(Word[0]) && !Word.getAsInteger(0, Node.Number)) {
      Node.Kind = MetadataNode::Integer;
    } else {
      Node.Kind = MetadataNode::String;
      Node.Text = Word.str();
    }
    return Error::success();
  }
};

} // namespace

Expected<MetadataNode> MetadataNode::parse(StringRef Input) {
  MetadataNode Root;
  if (Error E = TextParser(Input).parseDocument(Root))
    return std::move(E);
  return Root;
}
