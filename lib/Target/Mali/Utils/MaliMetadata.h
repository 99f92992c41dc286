//===-- MaliMetadata.h - What a driver must be told -------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// ProgramInfo is the one record of an entry point. It starts as function
// metadata, which front ends and IR passes fill in, is completed by the code
// generator, and ends in an ELF note. docs/metadata.md describes every field.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_UTILS_MALIMETADATA_H
#define LLVM_LIB_TARGET_MALI_UTILS_MALIMETADATA_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Function;
class Module;
class raw_ostream;

namespace Mali {

/// Raised only when an older reader would misread a newer note. A note has the
/// lowest version that will do.
inline constexpr uint32_t MetadataVersion = 2;

/// The most words of fast-access uniforms that a driver pushes for a shader.
inline constexpr unsigned MaxPushWords = 128;

/// The ELF note that holds an ObjectInfo.
inline constexpr StringLiteral NoteSection = ".note.mali";
inline constexpr StringLiteral NoteOwner = "Mali";
inline constexpr uint32_t NoteType = 1;

/// LLVM has no ELF machine number for Mali; this unassigned one spells "MA".
inline constexpr uint16_t ELFMachine = 0x4d41;

/// The assembler directives around the text form of an ObjectInfo.
inline constexpr StringLiteral MetadataBeginDirective = ".mali_metadata";
inline constexpr StringLiteral MetadataEndDirective = ".end_mali_metadata";

enum class Stage : uint8_t { Compute, Vertex, Fragment, Blend };

/// The part of an entry point that a program runs.
enum class Variant : uint8_t {
  Main,
  Position,
  Varying,
  PositionNoPointSize,
  /// Replaces the program that writes the varyings, for a fragment shader that
  /// differs from it on which of them are without perspective.
  AnyInterpolation,
  /// Runs first, as one compute thread, and writes some of the others'
  /// fast-access uniforms.
  Preamble,
};

/// Which denormals a Valhall descriptor must flush.
enum class FlushMode : uint8_t { None, F32, All };

/// The type of one component in registers or in memory.
enum class ComponentType : uint8_t { F32, F16, S32, U32, S16, U16 };

/// Valhall's descriptor tables in the default resource model. Bifrost has one
/// table per kind and uses the index alone.
enum DescriptorTable : uint32_t {
  UniformBufferTable = 0,
  AttributeTable = 1,
  VaryingTable = 2,
  SamplerTable = 3,
  TextureTable = 4,
  ImageTable = 5,
  StorageBufferTable = 6,
  InputAttachmentTable = 7,
};

constexpr uint32_t makeHandle(uint32_t Table, uint32_t Index) {
  return Table << 24 | Index;
}

enum class ResourceKind : uint8_t {
  UniformBuffer,
  StorageBuffer, ///< Has no descriptor: its address is a system value.
  Texture,
  Sampler,
  Image,
  InputAttachment, ///< Has no descriptor; its index is the API's.
};

/// A binding and the descriptors that it takes: ArraySize of them from Index
/// on. A combined image and sampler is two resources with one binding.
struct Resource {
  ResourceKind Kind = ResourceKind::UniformBuffer;
  std::string Name;
  uint32_t Set = 0;
  uint32_t Binding = 0;
  uint32_t ArraySize = 1;
  uint32_t Table = 0;
  uint32_t Index = 0;
  /// For a sampler that the program defines: its OpenCL C initialiser.
  std::optional<uint32_t> SamplerState = std::nullopt;

  uint32_t handle() const { return makeHandle(Table, Index); }
  /// Whether the driver chooses the length, and with it the first index.
  bool isUnsized() const { return ArraySize == 0; }
};

enum class BufferKind : uint8_t {
  Uniform,
  Arguments,
  PushConstants,
  SystemValues,
  /// Is never bound. The preamble writes the words that are pushed from it.
  PreambleResults,
};

/// A buffer that llvm.mali.ubo.load reads.
struct Buffer {
  BufferKind Kind = BufferKind::Uniform;
  uint32_t Handle = 0;
  /// In bytes; zero when unknown.
  uint32_t Size = 0;
  /// For a uniform buffer: its place in ProgramInfo::Resources, and which
  /// element of that resource it is.
  uint32_t Resource = 0;
  uint32_t Element = 0;
  /// False when all that the code reads of it is pushed.
  bool Bound = true;
};

enum class ArgumentKind : uint8_t {
  Value,
  GlobalPointer,
  ConstantPointer,
  /// Holds the offset in local memory at which the launch puts the argument's
  /// bytes, which is past ProgramInfo::WLSSize.
  LocalPointer,
  Image,
  Sampler,
};

/// A kernel argument and its bytes in the arguments buffer.
struct KernelArgument {
  ArgumentKind Kind = ArgumentKind::Value;
  std::string Name;
  std::string TypeName;
  uint32_t Offset = 0;
  uint32_t Size = 0;
  /// For a local pointer: the alignment of what it points to.
  uint32_t PointeeAlign = 0;
  /// For an image or a sampler: its place in ProgramInfo::Resources.
  uint32_t Resource = 0;
  /// As OpenCL C spells them: "const restrict", and "read_only" for an image.
  std::string Qualifiers;
  std::string Access;
};

/// What the hardware does not supply. "Of a resource" means that
/// SystemValue::Argument is a place in ProgramInfo::Resources; such a value is
/// an array, with one element for each element of the resource. For an unsized
/// resource it is instead the u32 offset at which the driver puts that array.
enum class SystemValueKind : uint8_t {
  WorkgroupCount,       ///< 3 x u32.
  WorkgroupSize,        ///< 3 x u32; Argument is a WhichWorkgroup.
  BaseWorkgroup,        ///< 3 x u32; Argument is a GridOrigin.
  GlobalOffset,         ///< 3 x u64; Argument is a GridOrigin.
  WorkDimensions,       ///< u32.
  GlobalsAddress,       ///< u64: the segment of writable globals.
  CodeAddress,          ///< u64: where .text is loaded.
  StorageBufferAddress, ///< u64, of a resource.
  StorageBufferSize,    ///< u32 in bytes, of a resource.
  UniformBufferAddress, ///< u64, of a resource.
  TextureSize,       ///< 4 x u32: width, height, depth, layers; of a resource.
  TextureLevels,     ///< u32, of a resource.
  TextureSamples,    ///< u32, of a resource.
  ImageFormat,       ///< 2 x u32: OpenCL's order and type; of a resource.
  ViewportScale,     ///< 3 x f32.
  ViewportOffset,    ///< 3 x f32.
  FirstVertex,       ///< u32: added to the hardware's vertex ID.
  BaseVertex,        ///< u32.
  BaseInstance,      ///< u32.
  DrawID,            ///< u32.
  NoPerspectiveMask, ///< u32: a bit for each location from 32 * Argument on.
  ViewIndex,         ///< u32.
  Layer,             ///< u32.
  Multisampled,      ///< u32: nonzero when the targets are.
  TargetConversion,  ///< u32: the conversion word of target Argument.
  BlendConstants,    ///< 4 x f32.
  PrintfAddress,     ///< u64: the buffer that printf appends to.
  SamplerMipMode,    ///< u32: a MipMode; of a resource.
  DescriptorRange, ///< 2 x u32: first handle and length of an unsized resource.
  AttachmentSource, ///< 2 x u32: target or ~0, conversion word; of a resource.
  ArgumentSize, ///< u64: the bytes of the buffer that argument Argument names.
  DrawsPoints,  ///< u32: all ones if the primitives are points, else zero.
  Multiview, ///< u32: all ones if each layer of the draw is a view, else zero.
  UniformsAddress, ///< u64: the fast-access uniforms that a preamble completes.
  Cores,           ///< 2 x u32: how many there are, and the highest ID.
  Last = Cores,
};

/// What BaseWorkgroup and GlobalOffset mean in one piece of a grid.
enum GridOrigin : uint32_t {
  /// The piece's first workgroup; the offset of the whole grid.
  PlainOrigin,
  /// The ID of the piece's first thread, without and with the global offset.
  FirstThreadOrigin,
};

/// Whose size WorkgroupSize is. They differ only among non-uniform workgroups.
enum WhichWorkgroup : uint32_t {
  OwnWorkgroup,
  /// One of the size that the launch asks for.
  FullWorkgroup,
  /// The last on each axis.
  LastWorkgroup,
};

/// How a sampler chooses among the levels of a texture.
enum class MipMode : uint32_t { None, Nearest, Linear };

/// The bytes that one element of a system value takes.
uint32_t getSystemValueSize(SystemValueKind Kind);

/// A value that the driver writes into the system-value buffer.
struct SystemValue {
  SystemValueKind Kind = SystemValueKind::WorkgroupCount;
  uint32_t Argument = 0;
  uint32_t Offset = 0;
};

/// A place in a Buffer.
struct UniformLocation {
  uint32_t Handle = 0;
  uint32_t Offset = 0;
};

/// One word of fast-access uniforms: a literal, or a copy from a buffer.
struct PushWord {
  uint32_t Handle = 0;
  uint32_t Offset = 0;
  std::optional<uint32_t> Literal;

  static PushWord copy(uint32_t Handle, uint32_t Offset) {
    return {Handle, Offset, std::nullopt};
  }
  static PushWord literal(uint32_t Value) { return {0, 0, Value}; }
  bool operator==(const PushWord &Other) const {
    return Handle == Other.Handle && Offset == Other.Offset &&
           Literal == Other.Literal;
  }
};

/// A vertex input and the descriptor that it is loaded through.
struct VertexAttribute {
  uint32_t Location = 0;
  uint32_t Table = 0;
  uint32_t Index = 0;
  ComponentType Type = ComponentType::F32;
  uint32_t Components = 4;
};

enum class VaryingKind : uint8_t { Generic, Position, PointSize, Layer };
enum class Interpolation : uint8_t { Smooth, Flat, NoPerspective };

/// A vertex output or a fragment input.
struct Varying {
  VaryingKind Kind = VaryingKind::Generic;
  uint32_t Location = 0;
  /// Its descriptor, where the code uses one.
  uint32_t Table = 0;
  uint32_t Index = 0;
  /// Valhall: its bytes in a vertex's varyings.
  uint32_t Offset = 0;
  ComponentType Type = ComponentType::F32;
  uint32_t Components = 4;
  Interpolation Mode = Interpolation::Smooth;
};

struct RenderTarget {
  uint32_t Location = 0;
  ComponentType Type = ComponentType::F32;
  uint32_t Components = 4;
  bool Written = false;
  bool Read = false;
  bool DualSource = false;
  /// Bifrost: where a blend shader returns to, in bytes from the start of the
  /// program. Zero ends the thread.
  uint32_t ReturnOffset = 0;
};

enum class PreloadKind : uint8_t { Varying, Texture };

/// A message that v7 sends before the shader starts. The result of the n-th
/// arrives in the registers from 4n on.
struct MessagePreload {
  PreloadKind Kind = PreloadKind::Varying;
  uint32_t VaryingIndex = 0;
  ComponentType Type = ComponentType::F32;
  uint32_t Components = 4;
  uint32_t TextureIndex = 0;
  bool Skip = false;
  bool ZeroLOD = false;
};

/// All that a driver needs to know about one program.
struct ProgramInfo {
  /// The symbol of the code.
  std::string Name;
  /// The entry point that a variant was cloned from; see entry().
  std::string Parent;
  Mali::Stage Stage = Mali::Stage::Compute;
  Mali::Variant Variant = Mali::Variant::Main;

  // Every stage.
  uint32_t Registers = 64;  ///< The allocation: 32 or 64.
  uint64_t PreloadMask = 0; ///< Bit n: rn is live on entry.
  uint32_t TLSSize = 0;
  uint32_t WLSSize = 0;
  FlushMode Flush = FlushMode::None;
  bool HasBarrier = false;
  bool NeedsHelpers = false;
  bool WritesMemory = false;
  bool ReadsClock = false;
  bool Robust = false; ///< A pushed word outside its buffer must be zero.
  /// Bifrost: bit n is set if the first clause waits on slot n.
  uint32_t EntryWaits = 0;
  std::vector<Resource> Resources;
  std::vector<Buffer> Buffers;
  std::vector<SystemValue> SystemValues;
  std::vector<PushWord> Push;

  // Compute.
  std::array<uint32_t, 3> WorkgroupSize = {}; ///< Zeros if the launch decides.
  bool AllowMergingWorkgroups = false;
  /// The last workgroup on an axis may be smaller than the others.
  bool NonUniformWorkgroups = false;
  std::vector<KernelArgument> Arguments;
  /// What OpenCL reports as CL_KERNEL_ATTRIBUTES.
  std::string KernelAttributes;

  // Vertex and fragment.
  /// The entry point that this one is linked with, and must be drawn with.
  std::string Partner;
  std::vector<VertexAttribute> Attributes;
  std::vector<Varying> Varyings;
  uint32_t VaryingStride = 0; ///< Valhall: bytes of varyings for each vertex.
  bool WritesPointSize = false;
  bool WritesLayer = false;

  // Fragment.
  std::vector<RenderTarget> Targets;
  std::vector<MessagePreload> Messages;
  bool WritesDepth = false;
  bool WritesStencil = false;
  bool WritesCoverage = false;
  bool CanDiscard = false;
  bool EarlyFragmentTests = false;
  bool SampleShading = false;
  bool ReadsFragCoord = false;
  bool ReadsPointCoord = false;
  bool ReadsFace = false;
  bool ReadsPrimitiveID = false;
  bool UsesVaryingDescriptors = false; ///< Valhall: LD_VAR, not LD_VAR_BUF.
  bool ReadsDepth = false;
  bool ReadsStencil = false;

  // What limits the depth pre-pass, on the cores that have one.
  bool ReadsTile = false;
  bool ReadsCoverage = false;
  bool CentroidVarying = false;
  bool EarlyWait = false;
  bool EarlyVarying = false;

  // Figures for reports that the code does not show.
  uint32_t Loops = 0;
  uint32_t Spills = 0;
  uint32_t Fills = 0;

  /// The name that the source gave to the entry point.
  StringRef entry() const { return Parent.empty() ? Name : Parent; }

  /// Adds \p R as it is, with a Buffer for each element of a uniform buffer.
  /// \returns its place in Resources.
  uint32_t addResource(Resource R);
  /// Adds a resource at the next free index of its kind's default table,
  /// unless it is there. \returns its place in Resources.
  uint32_t findOrAddResource(ResourceKind Kind, uint32_t Set, uint32_t Binding,
                             uint32_t ArraySize = 1, StringRef Name = "");

  /// Adds a resource of set 0 for \p Handle, unless something has that handle.
  void recordHandle(ResourceKind Kind, uint32_t Handle);

  /// Targets stay in the order of their locations.
  RenderTarget &findOrAddTarget(uint32_t Location);

  /// Copies the buffers, system values and push map of \p Other. The programs
  /// of one shader run with the same.
  void takeUniforms(const ProgramInfo &Other) {
    Buffers = Other.Buffers;
    SystemValues = Other.SystemValues;
    Push = Other.Push;
  }

  bool isPreambleResult(const PushWord &Word) const;

  /// Such a program reads whichever render targets the driver names.
  bool hasInputAttachment() const;

  const Buffer *findBuffer(uint32_t Handle) const;
  const Buffer *findBuffer(BufferKind Kind) const;
  /// The one buffer of a kind other than Uniform. A new one takes the next
  /// free handle of the uniform-buffer table.
  Buffer &findOrAddBuffer(BufferKind Kind);

  /// How many elements a system value has: more than one for an array of
  /// resources. They lie getSystemValueSize() bytes apart.
  uint32_t countElements(const SystemValue &Value) const;
  /// Whether \p Value is the offset of an array and not the array itself.
  bool isIndirect(const SystemValue &Value) const;
  UniformLocation findOrAddSystemValue(SystemValueKind Kind,
                                       uint32_t Argument = 0);

  /// Checks that the places in Resources that other fields name exist.
  Error verify() const;
};

/// A 64-bit word of the globals segment that the loader sets to an address.
struct PointerInitializer {
  uint64_t Offset = 0;
  /// Counted from the start of .text if InText, else of the segment.
  uint64_t Target = 0;
  bool InText = false;
};

/// The writable globals, which all programs of an object share.
struct GlobalSegment {
  uint64_t Size = 0;
  uint32_t Align = 0;
  /// The first bytes; the rest are zero.
  std::vector<uint8_t> Bytes;
  std::vector<PointerInitializer> Pointers;

  Error verify() const;
};

struct ObjectInfo {
  uint32_t Version = 1;
  std::string Core; ///< As -mcpu spells it.
  GlobalSegment Globals;
  std::vector<ProgramInfo> Programs;

  /// The place in Programs of the preamble that must run before \p Program.
  std::optional<unsigned> findPreamble(const ProgramInfo &Program) const;
  uint32_t findLowestVersion() const;

  Error verify() const;
};

/// The spellings of the text form and the note.
StringRef getName(Stage Value);
StringRef getName(Variant Value);
StringRef getName(ResourceKind Value);
StringRef getName(ArgumentKind Value);
StringRef getName(SystemValueKind Value);

/// The note's descriptor, which is MessagePack.
std::string encodeObjectInfo(const ObjectInfo &Info);
Expected<ObjectInfo> decodeObjectInfo(StringRef Descriptor);

/// The text between the two directives, which is YAML in flow style.
void printObjectInfo(raw_ostream &OS, const ObjectInfo &Info);
Expected<ObjectInfo> parseObjectInfo(StringRef Text);

/// The text form of one program, on one line.
std::string printProgramInfo(const ProgramInfo &Info);
Expected<ProgramInfo> parseProgramInfo(StringRef Text);
std::string printGlobalSegment(const GlobalSegment &Segment);
Expected<GlobalSegment> parseGlobalSegment(StringRef Text);

/// The record in \p F's !mali.program, or a fresh one. The name is always
/// \p F's and the stage that of "mali-stage". A malformed record is diagnosed
/// and read as a fresh one.
ProgramInfo readProgramInfo(const Function &F);
void writeProgramInfo(Function &F, const ProgramInfo &Info);

/// The same for the segment in \p M's !mali.globals.
GlobalSegment readGlobalSegment(const Module &M);
void writeGlobalSegment(Module &M, const GlobalSegment &Segment);

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_UTILS_MALIMETADATA_H
