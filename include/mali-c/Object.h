//===-- Object.h - Loading Mali objects ---------------------------*- C -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gives a driver the code and the metadata of an object, without the compiler.
// The library is libmalic-object; docs/metadata.md explains every field.
//
// Within one soname, enumerations and MaliProgram only grow at their ends, and
// the other structures do not change. An open object is never written to, so
// any number of threads may read it.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_C_OBJECT_H
#define MALI_C_OBJECT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  MaliStageCompute,
  MaliStageVertex,
  MaliStageFragment,
  MaliStageBlend
} MaliStage;

typedef enum {
  MaliVariantMain,
  MaliVariantPosition,
  MaliVariantVarying,
  MaliVariantPositionNoPointSize,
  MaliVariantAnyInterpolation,
  MaliVariantPreamble
} MaliVariant;

typedef enum { MaliFlushNone, MaliFlushF32, MaliFlushAll } MaliFlushMode;

typedef enum {
  MaliTypeF32,
  MaliTypeF16,
  MaliTypeS32,
  MaliTypeU32,
  MaliTypeS16,
  MaliTypeU16
} MaliComponentType;

typedef enum {
  MaliResourceUniformBuffer,
  MaliResourceStorageBuffer,
  MaliResourceTexture,
  MaliResourceSampler,
  MaliResourceImage,
  MaliResourceInputAttachment
} MaliResourceKind;

typedef struct {
  MaliResourceKind Kind;
  const char *Name;
  uint32_t Set, Binding, ArraySize, Table, Index;
  uint32_t HasSamplerState, SamplerState;
} MaliResource;

typedef enum {
  MaliBufferUniform,
  MaliBufferArguments,
  MaliBufferPushConstants,
  MaliBufferSystemValues,
  MaliBufferPreambleResults
} MaliBufferKind;

typedef struct {
  MaliBufferKind Kind;
  uint32_t Handle, Size, Resource, Element, Bound;
} MaliBuffer;

typedef enum {
  MaliSystemWorkgroupCount,
  MaliSystemWorkgroupSize,
  MaliSystemBaseWorkgroup,
  MaliSystemGlobalOffset,
  MaliSystemWorkDimensions,
  MaliSystemGlobalsAddress,
  MaliSystemCodeAddress,
  MaliSystemStorageBufferAddress,
  MaliSystemStorageBufferSize,
  MaliSystemUniformBufferAddress,
  MaliSystemTextureSize,
  MaliSystemTextureLevels,
  MaliSystemTextureSamples,
  MaliSystemImageFormat,
  MaliSystemViewportScale,
  MaliSystemViewportOffset,
  MaliSystemFirstVertex,
  MaliSystemBaseVertex,
  MaliSystemBaseInstance,
  MaliSystemDrawID,
  MaliSystemNoPerspectiveMask,
  MaliSystemViewIndex,
  MaliSystemLayer,
  MaliSystemMultisampled,
  MaliSystemTargetConversion,
  MaliSystemBlendConstants,
  MaliSystemPrintfAddress,
  MaliSystemSamplerMipMode,
  MaliSystemDescriptorRange,
  MaliSystemAttachmentSource,
  MaliSystemArgumentSize,
  MaliSystemDrawsPoints,
  MaliSystemMultiview,
  MaliSystemUniformsAddress,
  MaliSystemCores
} MaliSystemValueKind;

typedef struct {
  MaliSystemValueKind Kind;
  uint32_t Argument, Offset;
  /// The value is this many elements of this many bytes.
  uint32_t Elements, ElementSize;
} MaliSystemValue;

typedef struct {
  uint32_t Handle, Offset, IsLiteral, Literal;
} MaliPushWord;

typedef enum {
  MaliArgumentValue,
  MaliArgumentGlobalPointer,
  MaliArgumentConstantPointer,
  MaliArgumentLocalPointer,
  MaliArgumentImage,
  MaliArgumentSampler
} MaliArgumentKind;

typedef struct {
  MaliArgumentKind Kind;
  const char *Name, *TypeName;
  uint32_t Offset, Size, PointeeAlign, Resource;
} MaliArgument;

/// As OpenCL C spells them: "const restrict", and "read_only" for an image.
typedef struct {
  const char *Qualifiers, *Access;
} MaliArgumentQualifiers;

typedef struct {
  uint32_t Location, Table, Index;
  MaliComponentType Type;
  uint32_t Components;
} MaliAttribute;

typedef enum {
  MaliVaryingGeneric,
  MaliVaryingPosition,
  MaliVaryingPointSize,
  MaliVaryingLayer
} MaliVaryingKind;

typedef enum {
  MaliInterpolationSmooth,
  MaliInterpolationFlat,
  MaliInterpolationNoPerspective
} MaliInterpolation;

typedef struct {
  MaliVaryingKind Kind;
  uint32_t Location, Table, Index, Offset;
  MaliComponentType Type;
  uint32_t Components;
  MaliInterpolation Mode;
} MaliVarying;

typedef struct {
  uint32_t Location;
  MaliComponentType Type;
  uint32_t Components, Written, Read, DualSource, ReturnOffset;
} MaliTarget;

typedef enum { MaliMessageVarying, MaliMessageTexture } MaliMessageKind;

typedef struct {
  MaliMessageKind Kind;
  uint32_t VaryingIndex;
  MaliComponentType Type;
  uint32_t Components, TextureIndex, Skip, ZeroLOD;
} MaliMessage;

/// The bits of MaliProgram::Flags.
enum {
  MaliHasBarrier = 1 << 0,
  MaliNeedsHelpers = 1 << 1,
  MaliWritesMemory = 1 << 2,
  MaliReadsClock = 1 << 3,
  MaliAllowMergingWorkgroups = 1 << 4,
  MaliWritesPointSize = 1 << 5,
  MaliWritesLayer = 1 << 6,
  MaliWritesDepth = 1 << 7,
  MaliWritesStencil = 1 << 8,
  MaliWritesCoverage = 1 << 9,
  MaliCanDiscard = 1 << 10,
  MaliEarlyFragmentTests = 1 << 11,
  MaliSampleShading = 1 << 12,
  MaliReadsFragCoord = 1 << 13,
  MaliReadsPointCoord = 1 << 14,
  MaliReadsFace = 1 << 15,
  MaliReadsPrimitiveID = 1 << 16,
  MaliUsesVaryingDescriptors = 1 << 17,
  MaliIsRobust = 1 << 18,
  MaliReadsDepth = 1 << 19,
  MaliReadsStencil = 1 << 20,
  MaliReadsTile = 1 << 21,
  MaliReadsCoverage = 1 << 22,
  MaliCentroidVarying = 1 << 23,
  MaliEarlyWait = 1 << 24,
  MaliEarlyVarying = 1 << 25,
  MaliNonUniformWorkgroups = 1 << 26
};

typedef struct {
  /// The symbol, and the name that the source gave to the entry point.
  const char *Name, *Entry;
  MaliStage Stage;
  MaliVariant Variant;
  /// Where the program lies in MaliObjectInfo::Code.
  uint64_t CodeOffset, CodeSize;
  uint64_t PreloadMask;
  uint32_t Flags, Registers, TLSSize, WLSSize, EntryWaits, VaryingStride;
  MaliFlushMode Flush;
  uint32_t WorkgroupSize[3];

  const MaliResource *Resources;
  size_t NumResources;
  const MaliBuffer *Buffers;
  size_t NumBuffers;
  const MaliSystemValue *SystemValues;
  size_t NumSystemValues;
  const MaliPushWord *Push;
  size_t NumPush;
  const MaliArgument *Arguments;
  size_t NumArguments;
  const MaliAttribute *Attributes;
  size_t NumAttributes;
  const MaliVarying *Varyings;
  size_t NumVaryings;
  const MaliTarget *Targets;
  size_t NumTargets;
  const MaliMessage *Messages;
  size_t NumMessages;
  /// One for each of Arguments.
  const MaliArgumentQualifiers *ArgumentQualifiers;
  const char *KernelAttributes;
  /// The entry point that this one is linked with; empty if there is none.
  const char *Partner;
} MaliProgram;

typedef struct {
  uint64_t Offset, Target;
  uint32_t InText;
} MaliPointerInitializer;

typedef struct {
  const char *Core;
  /// Upload all of it, aligned to 128 bytes: it has the programs' padding and
  /// constants too.
  const uint8_t *Code;
  size_t CodeSize;
  const MaliProgram *const *Programs;
  size_t NumPrograms;

  /// The segment of writable globals. Past GlobalsBytes it is zero.
  uint64_t GlobalsSize;
  uint32_t GlobalsAlign;
  const uint8_t *GlobalsBytes;
  size_t NumGlobalsBytes;
  const MaliPointerInitializer *Pointers;
  size_t NumPointers;
} MaliObjectInfo;

typedef struct MaliObject MaliObject;

/// Copies and checks an ELF object. On failure, returns null and puts at most
/// \p ErrorSize bytes of a terminated message in \p Error, which may be null.
MaliObject *MaliObjectOpen(const void *Bytes, size_t Size, char *Error,
                           size_t ErrorSize);

/// All that this leads to lasts until the object is closed.
const MaliObjectInfo *MaliObjectGetInfo(const MaliObject *Object);

/// Takes null too.
void MaliObjectClose(MaliObject *Object);

#ifdef __cplusplus
}
#endif

#endif // MALI_C_OBJECT_H
