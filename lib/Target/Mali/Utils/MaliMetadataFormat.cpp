//===-- MaliMetadataFormat.cpp - Keys of the metadata ---------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Names every field and enumerator once. The note, the assembly text and the
// function metadata are all written and read through these mappings.
//
//===----------------------------------------------------------------------===//

#include "MaliMetadata.h"
#include "MaliMetadataTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <limits>

using namespace llvm;
using namespace llvm::Mali;

static ArrayRef<StringLiteral> spellings(Stage) {
  static constexpr StringLiteral Names[] = {"compute", "vertex", "fragment",
                                            "blend"};
  return Names;
}

static ArrayRef<StringLiteral> spellings(Variant) {
  static constexpr StringLiteral Names[] = {"main",
                                            "position",
                                            "varying",
                                            "position_no_point_size",
                                            "any_interpolation",
                                            "preamble"};
  return Names;
}

static ArrayRef<StringLiteral> spellings(FlushMode) {
  static constexpr StringLiteral Names[] = {"none", "f32", "all"};
  return Names;
}

static ArrayRef<StringLiteral> spellings(ComponentType) {
  static constexpr StringLiteral Names[] = {"f32", "f16", "s32",
                                            "u32", "s16", "u16"};
  return Names;
}

static ArrayRef<StringLiteral> spellings(ResourceKind) {
  static constexpr StringLiteral Names[] = {
      "uniform_buffer", "storage_buffer", "texture",
      "sampler",        "image",          "input_attachment"};
  return Names;
}

static ArrayRef<StringLiteral> spellings(BufferKind) {
  static constexpr StringLiteral Names[] = {"uniform", "arguments",
                                            "push_constants", "system_values",
                                            "preamble_results"};
  return Names;
}

static ArrayRef<StringLiteral> spellings(ArgumentKind) {
  static constexpr StringLiteral Names[] = {
      "value",         "global_pointer", "constant_pointer",
      "local_pointer", "image",          "sampler"};
  return Names;
}

static ArrayRef<StringLiteral> spellings(SystemValueKind) {
  static constexpr StringLiteral Names[] = {"workgroup_count",
                                            "workgroup_size",
                                            "base_workgroup",
                                            "global_offset",
                                            "work_dimensions",
                                            "globals_address",
                                            "code_address",
                                            "storage_buffer_address",
                                            "storage_buffer_size",
                                            "uniform_buffer_address",
                                            "texture_size",
                                            "texture_levels",
                                            "texture_samples",
                                            "image_format",
                                            "viewport_scale",
                                            "viewport_offset",
                                            "first_vertex",
                                            "base_vertex",
                                            "base_instance",
                                            "draw_id",
                                            "no_perspective_mask",
                                            "view_index",
                                            "layer",
                                            "multisampled",
                                            "target_conversion",
                                            "blend_constants",
                                            "printf_address",
                                            "sampler_mip_mode",
                                            "descriptor_range",
                                            "attachment_source",
                                            "argument_size",
                                            "draws_points",
                                            "multiview",
                                            "uniforms_address",
                                            "cores"};
  return Names;
}

static ArrayRef<StringLiteral> spellings(VaryingKind) {
  static constexpr StringLiteral Names[] = {"generic", "position", "point_size",
                                            "layer"};
  return Names;
}

static ArrayRef<StringLiteral> spellings(Interpolation) {
  static constexpr StringLiteral Names[] = {"smooth", "flat", "no_perspective"};
  return Names;
}

static ArrayRef<StringLiteral> spellings(PreloadKind) {
  static constexpr StringLiteral Names[] = {"varying", "texture"};
  return Names;
}

// The fields of each record, for both directions. A field is left out when it
// has its default, unless it is required.

template <typename IO> static void mapFields(IO &Map, Resource &R) {
  Map.required("kind", R.Kind);
  Map.optional("name", R.Name);
  Map.optional("set", R.Set);
  Map.optional("binding", R.Binding);
  Map.optional("array_size", R.ArraySize);
  Map.optional("table", R.Table);
  Map.optional("index", R.Index);
  Map.optional("sampler_state", R.SamplerState);
}

template <typename IO> static void mapFields(IO &Map, Buffer &R) {
  Map.required("kind", R.Kind);
  Map.optional("handle", R.Handle);
  Map.optional("size", R.Size);
  Map.optional("resource", R.Resource);
  Map.optional("element", R.Element);
  Map.optional("bound", R.Bound);
}

template <typename IO> static void mapFields(IO &Map, KernelArgument &R) {
  Map.required("kind", R.Kind);
  Map.optional("name", R.Name);
  Map.optional("type_name", R.TypeName);
  Map.optional("offset", R.Offset);
  Map.optional("size", R.Size);
  Map.optional("pointee_align", R.PointeeAlign);
  Map.optional("resource", R.Resource);
  Map.optional("qualifiers", R.Qualifiers);
  Map.optional("access", R.Access);
}

template <typename IO> static void mapFields(IO &Map, SystemValue &R) {
  Map.required("kind", R.Kind);
  Map.optional("argument", R.Argument);
  Map.optional("offset", R.Offset);
}

template <typename IO> static void mapFields(IO &Map, PushWord &R) {
  Map.optional("handle", R.Handle);
  Map.optional("offset", R.Offset);
  Map.optional("literal", R.Literal);
}

template <typename IO> static void mapFields(IO &Map, VertexAttribute &R) {
  Map.optional("location", R.Location);
  Map.optional("table", R.Table);
  Map.optional("index", R.Index);
  Map.optional("type", R.Type);
  Map.optional("components", R.Components);
}

template <typename IO> static void mapFields(IO &Map, Varying &R) {
  Map.optional("kind", R.Kind);
  Map.optional("location", R.Location);
  Map.optional("table", R.Table);
  Map.optional("index", R.Index);
  Map.optional("offset", R.Offset);
  Map.optional("type", R.Type);
  Map.optional("components", R.Components);
  Map.optional("mode", R.Mode);
}

template <typename IO> static void mapFields(IO &Map, RenderTarget &R) {
  Map.optional("location", R.Location);
  Map.optional("type", R.Type);
  Map.optional("components", R.Components);
  Map.optional("written", R.Written);
  Map.optional("read", R.Read);
  Map.optional("dual_source", R.DualSource);
  Map.optional("return_offset", R.ReturnOffset);
}

template <typename IO> static void mapFields(IO &Map, MessagePreload &R) {
  Map.required("kind", R.Kind);
  Map.optional("varying_index", R.VaryingIndex);
  Map.optional("type", R.Type);
  Map.optional("components", R.Components);
  Map.optional("texture_index", R.TextureIndex);
  Map.optional("skip", R.Skip);
  Map.optional("zero_lod", R.ZeroLOD);
}

template <typename IO> static void mapFields(IO &Map, ProgramInfo &R) {
  Map.optional("name", R.Name);
  Map.optional("parent", R.Parent);
  Map.optional("stage", R.Stage);
  Map.optional("variant", R.Variant);
  Map.optional("registers", R.Registers);
  Map.optional("preload_mask", R.PreloadMask);
  Map.optional("tls_size", R.TLSSize);
  Map.optional("wls_size", R.WLSSize);
  Map.optional("flush", R.Flush);
  Map.optional("has_barrier", R.HasBarrier);
  Map.optional("needs_helpers", R.NeedsHelpers);
  Map.optional("writes_memory", R.WritesMemory);
  Map.optional("reads_clock", R.ReadsClock);
  Map.optional("robust", R.Robust);
  Map.optional("entry_waits", R.EntryWaits);
  Map.optional("resources", R.Resources);
  Map.optional("buffers", R.Buffers);
  Map.optional("system_values", R.SystemValues);
  Map.optional("push", R.Push);
  Map.optional("workgroup_size", R.WorkgroupSize);
  Map.optional("allow_merging_workgroups", R.AllowMergingWorkgroups);
  Map.optional("non_uniform_workgroups", R.NonUniformWorkgroups);
  Map.optional("arguments", R.Arguments);
  Map.optional("kernel_attributes", R.KernelAttributes);
  Map.optional("partner", R.Partner);
  Map.optional("attributes", R.Attributes);
  Map.optional("varyings", R.Varyings);
  Map.optional("varying_stride", R.VaryingStride);
  Map.optional("writes_point_size", R.WritesPointSize);
  Map.optional("writes_layer", R.WritesLayer);
  Map.optional("targets", R.Targets);
  Map.optional("messages", R.Messages);
  Map.optional("writes_depth", R.WritesDepth);
  Map.optional("writes_stencil", R.WritesStencil);
  Map.optional("writes_coverage", R.WritesCoverage);
  Map.optional("can_discard", R.CanDiscard);
  Map.optional("early_fragment_tests", R.EarlyFragmentTests);
  Map.optional("sample_shading", R.SampleShading);
  Map.optional("reads_frag_coord", R.ReadsFragCoord);
  Map.optional("reads_point_coord", R.ReadsPointCoord);
  Map.optional("reads_face", R.ReadsFace);
  Map.optional("reads_primitive_id", R.ReadsPrimitiveID);
  Map.optional("uses_varying_descriptors", R.UsesVaryingDescriptors);
  Map.optional("reads_depth", R.ReadsDepth);
  Map.optional("reads_stencil", R.ReadsStencil);
  Map.optional("reads_tile", R.ReadsTile);
  Map.optional("reads_coverage", R.ReadsCoverage);
  Map.optional("centroid_varying", R.CentroidVarying);
  Map.optional("early_wait", R.EarlyWait);
  Map.optional("early_varying", R.EarlyVarying);
  Map.optional("loops", R.Loops);
  Map.optional("spills", R.Spills);
  Map.optional("fills", R.Fills);
}

template <typename IO> static void mapFields(IO &Map, PointerInitializer &R) {
  Map.optional("offset", R.Offset);
  Map.optional("target", R.Target);
  Map.optional("in_text", R.InText);
}

template <typename IO> static void mapFields(IO &Map, GlobalSegment &R) {
  Map.optional("size", R.Size);
  Map.optional("align", R.Align);
  Map.optional("bytes", R.Bytes);
  Map.optional("pointers", R.Pointers);
}

template <typename IO> static void mapFields(IO &Map, ObjectInfo &R) {
  Map.required("version", R.Version);
  Map.required("core", R.Core);
  Map.optional("globals", R.Globals);
  Map.optional("programs", R.Programs);
}

template <typename Enum> static StringRef spellingOf(Enum Value) {
  return spellings(Value)[to_underlying(Value)];
}

StringRef Mali::getName(Stage Value) { return spellingOf(Value); }
StringRef Mali::getName(Variant Value) { return spellingOf(Value); }
StringRef Mali::getName(ResourceKind Value) { return spellingOf(Value); }
StringRef Mali::getName(ArgumentKind Value) { return spellingOf(Value); }
StringRef Mali::getName(SystemValueKind Value) { return spellingOf(Value); }

namespace {

/// Turns a record into a tree.
class FieldWriter {
public:
  template <typename T> static MetadataNode write(const T &Value) {
    MetadataNode Node;
    if constexpr (std::is_enum_v<T>) {
      return write(spellingOf(Value).str());
    } else if constexpr (std::is_integral_v<T>) {
      Node.Kind = std::is_same_v<T, bool> ? MetadataNode::Boolean
                                          : MetadataNode::Integer;
      Node.Number = Value;
    } else {
      static const T Defaults;
      Node.Kind = MetadataNode::Map;
      FieldWriter Writer(Node, &Value, &Defaults);
      // The mapping takes a mutable record because the reader shares it.
      mapFields(Writer, const_cast<T &>(Value));
    }
    return Node;
  }

  static MetadataNode write(const std::string &Value) {
    return {MetadataNode::String, {}, 0, Value, {}};
  }
  static MetadataNode write(const std::vector<uint8_t> &Value) {
    return {MetadataNode::Bytes, {}, 0, toStringRef(Value).str(), {}};
  }
  template <typename T>
  static MetadataNode write(const std::optional<T> &Value) {
    return write(*Value);
  }
  template <typename T> static MetadataNode write(const std::vector<T> &Value) {
    return writeList(Value);
  }
  template <typename T, size_t N>
  static MetadataNode write(const std::array<T, N> &Value) {
    return writeList(Value);
  }

  template <typename T> void required(StringRef Key, const T &Field) {
    Map.Children.push_back(write(Field));
    Map.Children.back().Key = Key;
  }

  template <typename T> void optional(StringRef Key, const T &Field) {
    ptrdiff_t Offset = reinterpret_cast<const char *>(&Field) - Record;
    if (!isDefault(Field, *reinterpret_cast<const T *>(Defaults + Offset)))
      required(Key, Field);
  }

private:
  MetadataNode &Map;
  /// The record being written, and a fresh one of its type.
  const char *Record;
  const char *Defaults;

  FieldWriter(MetadataNode &Map, const void *Record, const void *Defaults)
      : Map(Map), Record(static_cast<const char *>(Record)),
        Defaults(static_cast<const char *>(Defaults)) {}

  template <typename Range> static MetadataNode writeList(const Range &Values) {
    MetadataNode Node;
    Node.Kind = MetadataNode::List;
    Node.Children.reserve(Values.size());
    for (const auto &Value : Values)
      Node.Children.push_back(write(Value));
    return Node;
  }

  template <typename T>
  static bool isDefault(const T &Field, const T &Default) {
    return Field == Default;
  }
  template <typename T>
  static bool isDefault(const std::vector<T> &Field, const std::vector<T> &) {
    return Field.empty();
  }
  static bool isDefault(const GlobalSegment &Field, const GlobalSegment &) {
    return Field.Size == 0;
  }
};

/// In a note they come from a later version; in text they are misspelt.
enum class UnknownKeys { Ignore, Refuse };

/// Fills a record from a tree, and keeps the first problem with its path.
class FieldReader {
public:
  template <typename T>
  static Expected<T> readRoot(const MetadataNode &Root, UnknownKeys Policy) {
    FieldReader Reader;
    Reader.Policy = Policy;
    T Result;
    if (Reader.read(Root, Result))
      return Result;
    StringRef Path = StringRef(Reader.Path).ltrim('.');
    return createStringError((Path.empty() ? "" : "'" + Path.str() + "': ") +
                             Reader.Problem);
  }

  template <typename T> void optional(StringRef Key, T &Field) {
    const MetadataNode *Node = Problem.empty() ? find(Key) : nullptr;
    if (!Node)
      return;
    Used.push_back(Node);
    if (!read(*Node, Field))
      Path.insert(0, "." + Key.str());
  }

  template <typename T> void required(StringRef Key, T &Field) {
    if (Problem.empty() && !find(Key))
      fail("missing key '" + Key + "'");
    optional(Key, Field);
  }

private:
  UnknownKeys Policy = UnknownKeys::Refuse;
  const MetadataNode *Map = nullptr;
  /// The children of the open maps that have been read.
  SmallVector<const MetadataNode *, 32> Used;
  std::string Path;
  std::string Problem;

  bool fail(const Twine &Message) {
    Problem = Message.str();
    return false;
  }

  const MetadataNode *find(StringRef Key) const {
    for (const MetadataNode &Child : Map->Children)
      if (Child.Key == Key)
        return &Child;
    return nullptr;
  }

  template <typename T> bool read(const MetadataNode &Node, T &Value) {
    if constexpr (std::is_enum_v<T>) {
      ArrayRef<StringLiteral> Names = spellings(Value);
      const auto *Name = llvm::find(Names, Node.Text);
      if (Name == Names.end())
        return fail("expected one of " + join(Names, ", "));
      Value = static_cast<T>(Name - Names.begin());
    } else if constexpr (std::is_integral_v<T>) {
      constexpr uint64_t Max = std::numeric_limits<T>::max();
      if (Node.Kind != MetadataNode::Integer || Node.Number > Max)
        return fail("expected an integer from 0 to " + Twine(Max));
      Value = Node.Number;
    } else {
      if (Node.Kind != MetadataNode::Map)
        return fail("expected a map");
      const MetadataNode *Outer = std::exchange(Map, &Node);
      size_t OuterUsed = Used.size();
      mapFields(*this, Value);
      if (Problem.empty() && Policy == UnknownKeys::Refuse)
        for (const MetadataNode &Child : Node.Children)
          if (!is_contained(drop_begin(Used, OuterUsed), &Child))
            return fail("unknown or repeated key '" + Child.Key + "'");
      Used.truncate(OuterUsed);
      Map = Outer;
    }
    return Problem.empty();
  }

  bool read(const MetadataNode &Node, bool &Value) {
    Value = Node.Number;
    return Node.Kind == MetadataNode::Boolean || fail("expected true or false");
  }

  bool read(const MetadataNode &Node, std::string &Value) {
    Value = Node.Text;
    return Node.Kind == MetadataNode::String || fail("expected a string");
  }

  bool read(const MetadataNode &Node, std::vector<uint8_t> &Value) {
    std::string Bytes = Node.Text;
    if (Node.Kind != MetadataNode::Bytes &&
        (Node.Kind != MetadataNode::String || !tryGetFromHex(Node.Text, Bytes)))
      return fail("expected a string of hexadecimal bytes");
    Value.assign(Bytes.begin(), Bytes.end());
    return true;
  }

  template <typename T>
  bool read(const MetadataNode &Node, std::optional<T> &Value) {
    return read(Node, Value.emplace());
  }

  template <typename T>
  bool read(const MetadataNode &Node, std::vector<T> &Values) {
    Values.resize(Node.Children.size());
    return readList(Node, Values);
  }

  template <typename T, size_t N>
  bool read(const MetadataNode &Node, std::array<T, N> &Values) {
    if (Node.Children.size() != N)
      return fail("expected a list of " + Twine(N));
    return readList(Node, Values);
  }

  template <typename Range>
  bool readList(const MetadataNode &Node, Range &Values) {
    if (Node.Kind != MetadataNode::List)
      return fail("expected a list");
    for (size_t I = 0; I != Values.size(); ++I) {
      if (!read(Node.Children[I], Values[I])) {
        Path.insert(0, "[" + utostr(I) + "]");
        return false;
      }
    }
    return true;
  }
};

} // namespace

template <typename T> static std::string printOnOneLine(const T &Record) {
  std::string Text;
  raw_string_ostream OS(Text);
  FieldWriter::write(Record).print(OS, /*Wrap=*/false);
  return Text;
}

template <typename T>
static Expected<T> readRecord(Expected<MetadataNode> Tree,
                              UnknownKeys Policy = UnknownKeys::Refuse) {
  auto Describe = [](Error E) {
    return createStringError("invalid Mali metadata: " +
                             toString(std::move(E)));
  };
  if (!Tree)
    return Describe(Tree.takeError());
  Expected<T> Record = FieldReader::readRoot<T>(*Tree, Policy);
  if (Error E = Record ? Record->verify() : Record.takeError())
    return Describe(std::move(E));
  return Record;
}

std::string Mali::encodeObjectInfo(const ObjectInfo &Info) {
  return FieldWriter::write(Info).toMessagePack();
}

Expected<ObjectInfo> Mali::decodeObjectInfo(StringRef Descriptor) {
  return readRecord<ObjectInfo>(MetadataNode::fromMessagePack(Descriptor),
                                UnknownKeys::Ignore);
}

void Mali::printObjectInfo(raw_ostream &OS, const ObjectInfo &Info) {
  FieldWriter::write(Info).print(OS, /*Wrap=*/true);
  OS << '\n';
}

Expected<ObjectInfo> Mali::parseObjectInfo(StringRef Text) {
  return readRecord<ObjectInfo>(MetadataNode::parse(Text));
}

std::string Mali::printProgramInfo(const ProgramInfo &Info) {
  return printOnOneLine(Info);
}

Expected<ProgramInfo> Mali::parseProgramInfo(StringRef Text) {
  return readRecord<ProgramInfo>(MetadataNode::parse(Text));
}

std::string Mali::printGlobalSegment(const GlobalSegment &Segment) {
  return printOnOneLine(Segment);
}

Expected<GlobalSegment> Mali::parseGlobalSegment(StringRef Text) {
  return readRecord<GlobalSegment>(MetadataNode::parse(Text));
}
