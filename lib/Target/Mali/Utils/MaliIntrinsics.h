//===-- MaliIntrinsics.h - The IR that the backend takes --------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Address spaces, function attributes and llvm.mali.* intrinsics: all that a
// front end needs to produce IR for the backend. See docs/llvm-ir.md.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_UTILS_MALIINTRINSICS_H
#define LLVM_LIB_TARGET_MALI_UTILS_MALIINTRINSICS_H

#include "MaliMetadata.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <optional>

namespace llvm {
class CallInst;
class Constant;
class Function;
class Instruction;
class IRBuilderBase;
class Module;
class Type;
class Value;

namespace Mali {

/// Address spaces, numbered as in SPIR.
namespace AS {
enum : unsigned { Private, Global, Constant, Local, Generic };
} // namespace AS

/// Attributes of an entry point.
namespace Attr {
/// "compute", "vertex", "fragment" or "blend".
inline constexpr StringLiteral Stage = "mali-stage";
/// "x,y,z".
inline constexpr StringLiteral WorkgroupSize = "mali-workgroup-size";
/// Clang's. With "false", the last workgroup on an axis may be smaller.
inline constexpr StringLiteral UniformWorkgroups = "uniform-work-group-size";
inline constexpr StringLiteral EarlyFragmentTests = "mali-early-fragment-tests";
inline constexpr StringLiteral SampleShading = "mali-sample-shading";
/// Fragment x and y are whole numbers at the pixel's centre.
inline constexpr StringLiteral PixelCenterInteger = "mali-pixel-center-integer";
/// Float operations with nsz and contract may be rearranged as in Vulkan.
inline constexpr StringLiteral ShaderMath = "mali-shader-math";
/// An access outside a buffer reads zero and writes nothing.
inline constexpr StringLiteral Robust = "mali-robust";
/// Arithmetic on uniforms alone runs once, in a program of its own.
inline constexpr StringLiteral Preamble = "mali-preamble";
/// On a vertex shader: the fragment shader of its module that it is drawn with.
inline constexpr StringLiteral Link = "mali-link";
/// The fragment shader is known to interpolate as store.varying says.
inline constexpr StringLiteral MatchingInterpolation =
    "mali-matching-interpolation";
/// The driver says at draw time which varyings are without perspective.
inline constexpr StringLiteral DynamicNoPerspective =
    "mali-dynamic-noperspective";
/// Keeps a Bifrost vertex shader as one program.
inline constexpr StringLiteral NoIDVS = "mali-no-idvs";
/// A Bifrost vertex shader leaves the layout of its varyings to the driver.
inline constexpr StringLiteral VaryingDescriptors = "mali-varying-descriptors";
/// Fuses varying loads with samples on Valhall too.
inline constexpr StringLiteral ValhallVarTex = "mali-valhall-var-tex";
inline constexpr StringLiteral NoPushUBO = "mali-no-push-ubo";
inline constexpr StringLiteral NoFuseVarTex = "mali-no-fuse-var-tex";
inline constexpr StringLiteral NoMessagePreload = "mali-no-message-preload";
/// Internal: mali-split-shaders has made a program of the function.
inline constexpr StringLiteral IsProgram = "mali-is-program";
/// Internal: where mali-pack-varyings has put each location.
inline constexpr StringLiteral VaryingLayout = "mali-varying-layout";
/// On a function that a unified vertex program calls until it is lowered:
/// "position" or "varying".
inline constexpr StringLiteral Section = "mali-section";
} // namespace Attr

/// On a handle that is computed: the range that it keeps to, written as for
/// `!range`. Outside it the value is no poison.
inline constexpr StringLiteral HandleRangeKind = "mali.handles";

/// The stage of \p F, or nothing if it is no entry point or names no known
/// stage. A spir_kernel is a compute shader.
std::optional<Stage> getStage(const Function &F);

/// Whether \p F is a spir_kernel or has the stage attribute.
bool isEntryPoint(const Function &F);

/// The workgroup size that the attribute or !reqd_work_group_size fixes.
std::optional<std::array<unsigned, 3>> getWorkgroupSize(const Function &F);

/// The `shape` operand of textures and images: a dimension and flags.
namespace Shape {
enum : unsigned {
  Dim1D,
  Dim2D,
  Dim3D,
  Cube,
  Buffer,
  DimMask = 7,
  Array = 8,        ///< The layer follows the other coordinates.
  Shadow = 16,      ///< Compares with `reference`, into the first channel.
  Multisample = 32, ///< 2D only.
  Signed = 64,      ///< Integer texels are signed.
  NonUniform = 128, ///< Set by the backend where handles may differ.
};
} // namespace Shape

/// The `mode` operand of varyings: where to interpolate, and one flag.
namespace VaryingMode {
enum : unsigned {
  Center,
  Centroid,
  Sample,
  Flat,
  PositionMask = 3,
  NoPerspective = 4,
};
} // namespace VaryingMode

/// The `flags` operand of colour outputs.
namespace ColorFlags {
enum : unsigned {
  Signed = 1,      ///< An integer colour is signed.
  SecondSource = 2 ///< The second colour of dual-source blending.
};
} // namespace ColorFlags

/// The `operation` operand of reductions and scans.
enum class ReduceOp : unsigned {
  Add,
  Mul,
  SMin,
  SMax,
  UMin,
  UMax,
  And,
  Or,
  Xor,
  FAdd,
  FMul,
  FMin,
  FMax,
};

/// Identifies an intrinsic; None is any other function.
enum class Intr : uint8_t {
#define MALI_INTRINSIC(Id, ...) Id,
#include "MaliIntrinsics.def"
  None
};

inline constexpr StringLiteral IntrinsicPrefix = "llvm.mali.";

/// The intrinsic that \p F declares, going by its name.
Intr getIntrinsic(const Function &F);

/// The intrinsic that \p V calls.
Intr getCalledIntrinsic(const Value *V);

/// Whether \p I takes differences across the quad, as a computed level does.
bool isQuadDifference(const Instruction &I);

/// Whether \p I reads other lanes for any other purpose.
bool isSubgroupOperation(const Instruction &I);

inline bool isVaryingLoad(Intr ID) {
  return ID == Intr::LoadVarying || ID == Intr::LoadVaryingElement ||
         ID == Intr::LoadVaryingAtSample || ID == Intr::LoadVaryingAtOffset;
}

struct HandleOperand {
  unsigned Index;
  ResourceKind Kind;
};

/// The operands of \p ID that name resources.
SmallVector<HandleOperand, 2> getHandleOperands(Intr ID);

/// How a varying of type \p Ty with the given `mode` operand is interpolated.
Interpolation getInterpolation(unsigned Mode, const Type *Ty);

/// The name without prefix and type, such as "ubo.load".
StringRef getIntrinsicName(Intr ID);

/// Declares \p ID in \p M. \p Overload is the type T, if the signature has one.
Function *declareIntrinsic(Module &M, Intr ID, Type *Overload = nullptr);

/// Calls \p ID. \p Overload may be left out if some operand has the type T.
CallInst *createIntrinsic(IRBuilderBase &B, Intr ID,
                          ArrayRef<Value *> Args = {},
                          Type *Overload = nullptr);

/// Reads a system value that is an address, as an i64.
Value *createSystemValueAddress(IRBuilderBase &B, SystemValueKind Kind);

/// Combines two values as a reduction or a scan with \p Op does.
Value *createReduceOp(IRBuilderBase &B, ReduceOp Op, Value *X, Value *Y);

/// What an exclusive scan with \p Op gives its first lane.
Constant *getIdentity(ReduceOp Op, Type *Ty);

/// Checks the name and type of \p F, a function named llvm.mali.*, and gives
/// it the attributes of its intrinsic.
Error verifyIntrinsicDeclaration(Function &F);

/// Checks the constant operands of \p Call, whose callee passed the check
/// above, and that the intrinsic is allowed in \p S.
Error verifyIntrinsicCall(const CallInst &Call, Stage S);

/// The value of an `imm` operand.
unsigned getImmOperand(const CallInst &Call, unsigned Index);

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_UTILS_MALIINTRINSICS_H
