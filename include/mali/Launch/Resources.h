//===-- Resources.h - What a note asks of a driver --------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns a program's note and an application's bindings into the uniforms,
// buffers and descriptor tables that the code expects. The simulator and the
// runtime both start from this.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LAUNCH_RESOURCES_H
#define MALI_LAUNCH_RESOURCES_H

#include "mali/Launch/Grid.h"
#include "mali/Launch/Image.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <map>
#include <tuple>

namespace mali::launch {

using Words = llvm::SmallVector<uint32_t, 4>;

struct BufferRange {
  uint64_t Address = 0;
  uint64_t Size = 0;
};

struct BindingPoint {
  uint32_t Set = 0;
  uint32_t Binding = 0;
  uint32_t Element = 0;

  bool operator<(const BindingPoint &Other) const {
    return std::tie(Set, Binding, Element) <
           std::tie(Other.Set, Other.Binding, Other.Element);
  }
  /// Such as "binding3" or "binding1.3[2]".
  std::string name() const;
};

/// A binding or an argument, once it has its place in GPU memory.
struct PlacedValue {
  /// A buffer's contents or an argument's value, where the CPU can read them.
  /// Of a local argument only the size counts.
  std::optional<llvm::ArrayRef<uint8_t>> Bytes;
  uint64_t BufferAddress = 0;
  const Image *Texture = nullptr;
  uint64_t TextureAddress = 0;
  std::optional<Sampler> Filtering;
};

struct PlacedBindings {
  std::map<BindingPoint, PlacedValue> Resources;
  /// An empty one is a null pointer.
  std::vector<PlacedValue> Arguments;
  llvm::ArrayRef<uint8_t> PushConstants;
};

/// What system values are taken from, besides the bindings.
struct LaunchValues {
  Grid Size;
  /// The part of it that runs.
  GridPiece Piece;
  uint64_t CodeAddress = 0;
  uint64_t GlobalsAddress = 0;
  uint64_t PrintfAddress = 0;
  /// Where a preamble is to write.
  uint64_t UniformsAddress = 0;
  /// Gives one element of a value that only a draw has.
  llvm::function_ref<llvm::Expected<Words>(const llvm::Mali::SystemValue &,
                                           uint32_t Element)>
      DrawValue;
  /// A bit for each shader core that is present.
  uint64_t CoreMask = 1;
};

/// Bifrost has one table for each kind, and so uses the index alone.
inline uint32_t getHandle(bool IsBifrost, uint32_t Table, uint32_t Index) {
  return IsBifrost ? Index : llvm::Mali::makeHandle(Table, Index);
}

/// Descriptors by the number that the code uses for them.
template <typename T> using HandleMap = std::map<uint32_t, T>;

/// It points into the bindings that it was made from.
struct ProgramResources {
  /// The most that a descriptor of Bifrost can reach, and its unit.
  static constexpr uint32_t MaxUniformBytes = 1 << 16;
  static constexpr unsigned UniformUnit = 16;
  static constexpr uint32_t MaxDescriptors = 1 << 16;

  struct UniformBuffer {
    std::string Name;
    /// The application's buffer, or else Contents, which need a place.
    const PlacedValue *Given = nullptr;
    std::vector<uint8_t> Contents;
    /// How much of it the code may read, or zero if that is not known.
    uint32_t Reach = 0;
  };

  std::vector<uint32_t> Uniforms;
  HandleMap<UniformBuffer> Buffers;
  /// An image that is not given has no descriptor.
  HandleMap<const PlacedValue *> Textures;
  HandleMap<const PlacedValue *> Images;
  HandleMap<Sampler> Samplers;
  /// The addresses of the buffers and images that the program may write.
  std::vector<uint64_t> Written;
  /// These two allow for local arguments.
  uint32_t WLSSize = 0;
  bool MergesWorkgroups = false;

  static llvm::Expected<ProgramResources> build(const ProgramInfo &Program,
                                                bool IsBifrost,
                                                const PlacedBindings &Inputs,
                                                const LaunchValues &Values);
};

/// Copies what a preamble has left in \p Written to the uniforms of \p Program.
void takePreambleResults(const ProgramInfo &Program,
                         llvm::ArrayRef<uint8_t> Written,
                         llvm::MutableArrayRef<uint32_t> Uniforms);

bool needsSystemValue(const ProgramInfo &Program,
                      llvm::Mali::SystemValueKind Kind);

/// The error for a binding that \p Program needs \p What for.
llvm::Error missingBinding(const ProgramInfo &Program, uint32_t Resource,
                           uint32_t Element, llvm::StringRef What);

/// Fills in the addresses among the global variables, which \p Segment holds.
void relocateGlobals(const llvm::Mali::GlobalSegment &Globals,
                     llvm::MutableArrayRef<uint8_t> Segment,
                     uint64_t GlobalsAddress, uint64_t CodeAddress);

/// Writes \p Values at \p Offset, and makes room for them.
void writeWords(std::vector<uint8_t> &To, size_t Offset,
                llvm::ArrayRef<uint32_t> Values);

} // namespace mali::launch

#endif // MALI_LAUNCH_RESOURCES_H
