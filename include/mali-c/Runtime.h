//===-- Runtime.h - Running kernels on a Mali GPU ---------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs compiled kernels through Linux's panfrost and panthor drivers. The
// library is libmali-runtime, and docs/runtime.md is its manual.
//
// Within one soname, enumerations and the structures that the library fills
// only grow at their ends, and the others do not change. Any thread may call
// any function. Objects may be released in any order, and null may be released.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_C_RUNTIME_H
#define MALI_C_RUNTIME_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  MaliSuccess,
  /// A wrong argument, object or binding.
  MaliErrorInvalid,
  MaliErrorNoDevice,
  MaliErrorPermission,
  /// The GPU or its driver is not known, or cannot hold the launch.
  MaliErrorUnsupported,
  MaliErrorOutOfMemory,
  /// After these two, what the launch could write holds no valid results.
  MaliErrorFault,
  MaliErrorTimeout,
  /// A system call failed for another reason.
  MaliErrorSystem
} MaliStatus;

/// Why this thread's last failed call failed. It lasts until the next failure.
const char *MaliGetErrorMessage(void);

//===----------------------------------------------------------------------===//
// Devices
//===----------------------------------------------------------------------===//

typedef struct MaliDevice MaliDevice;

typedef struct {
  /// What to compile for, such as "mali-g610".
  const char *Core;
  const char *Path, *Driver;
  uint32_t DriverMajor, DriverMinor;
  uint32_t GPUID, ShaderCores, WarpSize;
  /// The most threads in a workgroup, for a program with 32 and 64 registers.
  uint32_t MaxWorkgroupSize32, MaxWorkgroupSize64;
  /// The most local memory of a workgroup, and the most stack of a thread.
  uint32_t MaxLocalBytes, MaxStackBytes;
} MaliDeviceInfo;

typedef struct {
  /// From the first submit until the last was seen to end.
  uint64_t Nanoseconds;
  uint64_t Submits;
  /// The size that the pieces had reached. A launch that does the same work
  /// again can start with it.
  uint32_t GroupsPerSubmit;
} MaliLaunchInfo;

/// Takes what a launch gave to printf, or with \p IsWarning a complaint about
/// it. It must not call this library.
typedef void (*MaliPrinter)(void *Context, const char *Text, size_t Size,
                            int IsWarning);

/// Opens the render node \p Path, or with null the first Mali GPU.
MaliStatus MaliDeviceOpen(const char *Path, MaliDevice **Device);
const MaliDeviceInfo *MaliDeviceGetInfo(const MaliDevice *Device);
/// Without a printer, the text goes to stdout and warnings go to stderr.
void MaliDeviceSetPrinter(MaliDevice *Device, MaliPrinter Printer,
                          void *Context);
/// Finishes the last launch, and returns a failure that this thread has not
/// had.
MaliStatus MaliDeviceWait(MaliDevice *Device);
/// Describes the last launch that was finished, until the next one starts.
const MaliLaunchInfo *MaliDeviceGetLaunchInfo(const MaliDevice *Device);
void MaliDeviceRelease(MaliDevice *Device);

//===----------------------------------------------------------------------===//
// Memory and images
//===----------------------------------------------------------------------===//

typedef struct MaliMemory MaliMemory;
typedef struct MaliImage MaliImage;

/// The memory starts as zeros.
MaliStatus MaliMemoryCreate(MaliDevice *Device, uint64_t Size,
                            MaliMemory **Memory);
/// Waits, and gives the bytes unless a launch of this thread, or one that could
/// write them, has failed. The pointer lasts as long
/// as the memory, but is not to be used between a launch and its wait.
MaliStatus MaliMemoryMap(MaliMemory *Memory, void **Bytes);
/// Where kernels see it.
uint64_t MaliMemoryGetAddress(const MaliMemory *Memory);
void MaliMemoryRelease(MaliMemory *Memory);

typedef enum {
  MaliImage1D,
  MaliImage2D,
  MaliImage3D,
  MaliImageCube,
  MaliImageBuffer
} MaliImageShape;

typedef enum {
  MaliChannelUNorm,
  MaliChannelSNorm,
  MaliChannelUInt,
  MaliChannelSInt,
  MaliChannelFloat
} MaliChannelKind;

typedef struct {
  MaliImageShape Shape;
  /// One, two or four channels of 8, 16 or 32 bits.
  MaliChannelKind Kind;
  uint32_t Channels, ChannelBits;
  /// Slices is the depth of a volume, and else the layers, with six for each
  /// cube. Zero stands for one, except in Width.
  uint32_t Width, Height, Slices, Levels;
} MaliImageInfo;

typedef struct {
  void *Texels;
  size_t RowStride, SliceStride;
} MaliImageLevel;

MaliStatus MaliImageCreate(MaliDevice *Device, const MaliImageInfo *Info,
                           MaliImage **Image);
/// Like MaliMemoryMap, for one level.
MaliStatus MaliImageMap(MaliImage *Image, uint32_t Level,
                        MaliImageLevel *Mapped);
void MaliImageRelease(MaliImage *Image);

typedef enum { MaliFilterNearest, MaliFilterLinear } MaliFilter;
typedef enum { MaliMipNone, MaliMipNearest, MaliMipLinear } MaliMipMode;

typedef enum {
  MaliWrapRepeat,
  MaliWrapMirroredRepeat,
  MaliWrapClampToEdge,
  /// The border is zero.
  MaliWrapClampToBorder
} MaliWrap;

/// The reference is on the left, and the texel on the right.
typedef enum {
  MaliCompareNever,
  MaliCompareLess,
  MaliCompareEqual,
  MaliCompareLessEqual,
  MaliCompareGreater,
  MaliCompareNotEqual,
  MaliCompareGreaterEqual,
  MaliCompareAlways
} MaliCompare;

typedef struct {
  MaliFilter Minify, Magnify;
  MaliMipMode Mip;
  MaliWrap Wrap[3];
  /// If it is set, the first two of Wrap must clamp.
  uint32_t Unnormalized;
  /// Up to 16. Zero stands for one.
  uint32_t Anisotropy;
  /// For shadow lookups.
  MaliCompare Compare;
} MaliSampler;

//===----------------------------------------------------------------------===//
// Kernels
//===----------------------------------------------------------------------===//

typedef struct MaliModule MaliModule;
typedef struct MaliKernel MaliKernel;

/// Uploads an object's code and its global variables, which its kernels share.
MaliStatus MaliModuleLoad(MaliDevice *Device, const void *Object, size_t Size,
                          MaliModule **Module);
/// Like MaliMemoryMap, for the global variables.
MaliStatus MaliModuleMapGlobals(MaliModule *Module, void **Bytes, size_t *Size);
void MaliModuleRelease(MaliModule *Module);

/// A null \p Name finds the only kernel or compute shader.
MaliStatus MaliKernelCreate(MaliModule *Module, const char *Name,
                            MaliKernel **Kernel);
void MaliKernelRelease(MaliKernel *Kernel);

/// As a size: up to the end of the memory.
#define MALI_WHOLE_SIZE UINT64_MAX

// The arguments of a kernel, by position. Each stays until it is set again.

MaliStatus MaliKernelSetValue(MaliKernel *Kernel, uint32_t Index,
                              const void *Value, size_t Size);
/// A null \p Memory is a null pointer.
MaliStatus MaliKernelSetMemory(MaliKernel *Kernel, uint32_t Index,
                               MaliMemory *Memory, uint64_t Offset,
                               uint64_t Size);
MaliStatus MaliKernelSetLocal(MaliKernel *Kernel, uint32_t Index, size_t Size);
MaliStatus MaliKernelSetImage(MaliKernel *Kernel, uint32_t Index,
                              MaliImage *Image);
MaliStatus MaliKernelSetSampler(MaliKernel *Kernel, uint32_t Index,
                                const MaliSampler *Sampler);

// The resources of a compute shader. One that it lacks is ignored.

typedef struct {
  uint32_t Set, Binding, Element;
} MaliBindingPoint;

/// \p Offset must be a multiple of 16.
MaliStatus MaliKernelBindMemory(MaliKernel *Kernel, MaliBindingPoint Point,
                                MaliMemory *Memory, uint64_t Offset,
                                uint64_t Size);
MaliStatus MaliKernelBindImage(MaliKernel *Kernel, MaliBindingPoint Point,
                               MaliImage *Image);
MaliStatus MaliKernelBindSampler(MaliKernel *Kernel, MaliBindingPoint Point,
                                 const MaliSampler *Sampler);
MaliStatus MaliKernelSetPushConstants(MaliKernel *Kernel, const void *Bytes,
                                      size_t Size);

typedef struct {
  /// From 1 to 3. On the axes beyond, a size of zero stands for one.
  uint32_t Dimensions;
  /// In threads.
  uint32_t GlobalSize[3];
  /// All zeros take the size that the kernel requires, or a convenient one.
  /// It must divide GlobalSize, unless the kernel has MaliNonUniformWorkgroups.
  uint32_t LocalSize[3];
  /// The most workgroups in one submit. With zero they are chosen by time.
  uint32_t GroupsPerSubmit;
  uint64_t Offset[3];
} MaliGrid;

/// Waits as MaliMemoryMap does, and starts the kernel. A grid of several
/// submits goes on when the device is next called.
MaliStatus MaliKernelLaunch(MaliKernel *Kernel, const MaliGrid *Grid);

#ifdef __cplusplus
}
#endif

#endif // MALI_C_RUNTIME_H
