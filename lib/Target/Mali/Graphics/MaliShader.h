//===-- MaliShader.h - A program being lowered ------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The state that the steps of mali-lower-stages share, and those steps. Each
// replaces one family of llvm.mali.* intrinsics, and may do so in terms of the
// families that come after it.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_GRAPHICS_MALISHADER_H
#define LLVM_LIB_TARGET_MALI_GRAPHICS_MALISHADER_H

#include "Utils/MaliIntrinsics.h"
#include "Utils/MaliMetadata.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/IRBuilder.h"
#include <memory>

namespace llvm {
class MaliSubtarget;
class TargetMachine;

namespace Mali {
class MessageBuilder;

/// The bytes that each location takes among a vertex's varyings.
constexpr unsigned BytesPerLocation = 16;

/// Registers that a thread can start with.
enum PreloadedRegister : unsigned {
  LocalIdXYRegister = 55,
  LocalIdZRegister = 56,
  WorkgroupIdRegister = 57,
  GlobalIdRegister = 60,

  ColorRegister = 0,
  SecondColorRegister = 4,
  PrimitiveIdRegister = 57,
  PrimitiveFlagsRegister = 58,
  PixelRegister = 59,
  CoverageRegister = 60,
  SampleRegister = 61,
};

class Shader {
public:
  Shader(Function &F, const TargetMachine &TM, ProgramInfo &Info);
  ~Shader();

  Function &F;
  const TargetMachine &TM;
  const MaliSubtarget &ST;
  ProgramInfo &Info;
  IRBuilder<InstSimplifyFolder> B;
  std::unique_ptr<MessageBuilder> Messages;

  /// Visits the intrinsic calls from last to first, so that users are lowered
  /// before what they use, with the builder placed at each. Calls that have
  /// become dead are deleted instead.
  void forEachCall(function_ref<void(CallInst &, Intr)> Visit);

  /// \p With may be half where isOnlyNarrowed holds.
  void replaceUses(CallInst &Call, Value *With);
  /// Also erases \p Call, and whatever only it kept alive. \p With is null for
  /// a call without result.
  void replace(CallInst &Call, Value *With = nullptr);

  Value *call(Intr ID, ArrayRef<Value *> Args = {}, Type *Overload = nullptr) {
    return createIntrinsic(B, ID, Args, Overload);
  }
  Value *readPreloaded(unsigned Register);
  Value *readSystemValue(Type *Ty, SystemValueKind Kind, unsigned Argument = 0,
                         unsigned Offset = 0);
  /// Reads the system value \p Kind of the resource with the given handle.
  Value *readResourceValue(Type *Ty, SystemValueKind Kind, ResourceKind Of,
                           Value *Handle, unsigned Offset = 0);

  Value *constant(float X) { return ConstantFP::get(B.getFloatTy(), X); }
  Value *fma(Value *X, Value *Y, Value *Z);
  Value *reciprocal(Value *X);
  Value *clamp(Value *X, float Low, float High);

  /// Runs \p Emit once for each distinct value of \p Keys among the active
  /// lanes, passing it values that those lanes share.
  Value *forEachDistinct(ArrayRef<Value *> Keys,
                         function_ref<Value *(ArrayRef<Value *>)> Emit);
};

struct HandleOperand {
  unsigned Index;
  ResourceKind Kind;
};

/// The operands of \p ID that name resources.
SmallVector<HandleOperand, 2> getHandleOperands(Intr ID);

/// The handles of \p I that are not constant and go to the hardware.
SmallVector<Use *, 2> getVariableDescriptors(Instruction &I);

/// Adds the resources that constant handles name to the record. \returns false
/// after refusing a function that uses what the core or the record lacks.
bool checkResources(Function &F, const MaliSubtarget &ST, ProgramInfo &Info);

void lowerVertexOutputs(Shader &S);
void lowerDiscards(Shader &S);
/// A step of lowerDiscards, which leaves `discard` and `terminate`.
void lowerKills(Shader &S);
void separateDescriptors(Shader &S);
void lowerFragmentOutputs(Shader &S);
void lowerAttachments(Shader &S);
void lowerTextures(Shader &S);
void lowerImages(Shader &S);
void lowerInputs(Shader &S);
void lowerSubgroups(Shader &S);
void lowerSystemValues(Shader &S);

/// The word for a sample of a render target at the thread's own pixel.
Value *namePixel(Shader &S, Value *Target, Value *SampleIndex);

/// How a varying of type \p Ty with the given `mode` operand is interpolated.
Interpolation getInterpolation(unsigned Mode, const Type *Ty);

/// One program of a vertex shader.
struct VertexProgram {
  Function *F;
  Variant Part;
  /// Whether it is the AnyInterpolation that stands in for that part.
  bool IsGeneral = false;
};

/// Clones \p F as needed, leaving each program with only its own outputs and
/// effects. \returns nothing after refusing it.
SmallVector<VertexProgram, 3> splitVertexShader(Function &F,
                                                const MaliSubtarget &ST);

/// Whether all lanes are sure to have the same \p V.
bool isUniform(const Value *V, unsigned Depth = 0);

/// Replaces samples and derivatives by equal ones of earlier blocks.
void reuseQuadOperations(Function &F);

using InstructionTest = function_ref<bool(const Instruction &)>;

/// The instructions that the roots depend on, through data or control.
SmallPtrSet<const Instruction *, 32> findLiveCode(Function &F,
                                                  InstructionTest IsRoot);

/// Deletes all else, branches and loops included.
void removeDeadCode(Function &F, InstructionTest IsRoot = std::mem_fn(
                                     &Instruction::mayHaveSideEffects));

/// The values that helper lanes must compute.
SmallPtrSet<const Value *, 32> findHelperValues(const Function &F);

/// Whether \p I is an intrinsic that reads other lanes.
bool isCrossLane(const Instruction &I);

} // namespace Mali
} // namespace llvm

#endif // LLVM_LIB_TARGET_MALI_GRAPHICS_MALISHADER_H
