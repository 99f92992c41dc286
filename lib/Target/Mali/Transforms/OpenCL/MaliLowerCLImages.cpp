//===-- MaliLowerCLImages.cpp - OpenCL images and samplers ----------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Clang gives images, samplers and events opaque types. After inlining, each
// image and sampler leads back to a kernel argument or to a constant, and so to
// a resource. This pass lowers the image functions to llvm.mali.* intrinsics on
// the resources' handles, and leaves no value of an opaque type. Older clangs
// use pointers instead, and the name of the function then tells the type.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "MaliBuiltins.h"
#include "Transforms/Utils/MaliRefusal.h"
#include "Transforms/Utils/MaliRewrite.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::Mali;

static constexpr StringLiteral SamplerInitializer =
    "__translate_sampler_initializer";
/// CLK_FILTER_NEAREST, without normalised coordinates or addressing.
static constexpr uint32_t PlainSamplerState = 0x10;
/// The descriptor set of the samplers that the program defines, each of which
/// has its state as its binding.
static constexpr uint32_t ProgramSamplerSet = 1;

namespace {

/// What the type of an image says.
struct ImageType {
  /// That of the first operand, if \p Call is of an image function.
  static std::optional<ImageType> get(const CallInst &Call);
  static std::optional<ImageType> get(const Type *Ty);
  static std::optional<ImageType> demangle(StringRef Symbol);

  unsigned Shape;
  /// Without the layer.
  unsigned Dimensions;
  bool IsArray;
  bool IsTexture;
};

class ImageLowering {
public:
  explicit ImageLowering(Function &F)
      : Info(readProgramInfo(F)), Builder(F.getContext()) {}

  /// Null if \p Call is not understood.
  Value *lower(CallInst &Call, ImageType Image);
  const ProgramInfo &info() const { return Info; }

private:
  Value *getProgramSampler(uint32_t State);
  Value *getHandle(Value *Opaque);
  Value *toVector4(Value *V);
  Value *read(CallInst &Call, ImageType Image, Value *Handle);
  Value *write(CallInst &Call, ImageType Image, Value *Handle);
  Value *getSize(ImageType Image, Value *Handle);
  Value *getFormat(Value *Image, unsigned Word);

  ProgramInfo Info;
  IRBuilder<> Builder;
  DenseMap<Value *, Value *> Handles;
};

} // namespace

static bool isOpaque(const Type *Ty, StringRef Name) {
  return Ty->isTargetExtTy() && Ty->getTargetExtName() == Name;
}

static bool isOpaque(const Type *Ty) {
  return Ty->isTargetExtTy() && Ty->getTargetExtName().starts_with("spirv.");
}

std::optional<ImageType> ImageType::get(const Type *Ty) {
  // The operands of SPIR-V's OpTypeImage.
  enum { Dim, Depth, Arrayed, Multisampled, Sampled, Format, Access, Count };
  constexpr unsigned BufferDim = 5;
  if (!isOpaque(Ty, "spirv.Image"))
    return std::nullopt;
  ArrayRef<unsigned> Fields = cast<TargetExtType>(Ty)->int_params();
  if (Fields.size() != Count || Fields[Multisampled] ||
      (Fields[Dim] > Shape::Dim3D && Fields[Dim] != BufferDim) ||
      (Fields[Arrayed] && Fields[Dim] > Shape::Dim2D))
    return std::nullopt;
  bool IsBuffer = Fields[Dim] == BufferDim;
  return ImageType{(IsBuffer ? Shape::Buffer : Fields[Dim]) |
                       (Fields[Arrayed] ? Shape::Array : 0U),
                   IsBuffer ? 1 : Fields[Dim] + 1, Fields[Arrayed] != 0,
                   Fields[Access] == 0};
}

std::optional<ImageType> ImageType::demangle(StringRef Symbol) {
  StringRef Rest = Symbol.split("ocl_image").second;
  unsigned Dimensions;
  if (Rest.consumeInteger(10, Dimensions) || !Rest.consume_front("d"))
    return std::nullopt;
  bool IsArray = Rest.consume_front("_array");
  bool IsBuffer = Rest.consume_front("_buffer");
  Rest.consume_front("_depth");
  StringRef Access = Rest.take_front(3);
  unsigned MostDimensions = IsBuffer ? 1 : IsArray ? 2 : 3;
  if (!is_contained({"_ro", "_wo", "_rw"}, Access) || Dimensions == 0 ||
      Dimensions > MostDimensions || (IsArray && IsBuffer))
    return std::nullopt;
  return ImageType{(IsBuffer ? Shape::Buffer : Dimensions - 1) |
                       (IsArray ? Shape::Array : 0U),
                   Dimensions, IsArray, Access == "_ro"};
}

std::optional<ImageType> ImageType::get(const CallInst &Call) {
  if (Call.arg_empty())
    return std::nullopt;
  Type *Ty = Call.getArgOperand(0)->getType();
  return Ty->isPointerTy() ? demangle(Call.getCalledOperand()->getName())
                           : get(Ty);
}

static bool isSamplerInitializer(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  return Call && Call->getCalledOperand()->getName() == SamplerInitializer &&
         Call->arg_size() == 1;
}

static bool isResource(const KernelArgument &Place) {
  return Place.Kind == ArgumentKind::Image ||
         Place.Kind == ArgumentKind::Sampler;
}

Value *ImageLowering::getProgramSampler(uint32_t State) {
  uint32_t Index =
      Info.findOrAddResource(ResourceKind::Sampler, ProgramSamplerSet, State);
  Info.Resources[Index].SamplerState = State;
  return Builder.getInt32(Info.Resources[Index].handle());
}

/// The optimiser may have merged calls that differ in an image or a sampler.
Value *ImageLowering::getHandle(Value *Opaque) {
  if (auto Found = Handles.find(Opaque); Found != Handles.end())
    return Found->second;
  if (auto *Arg = dyn_cast<Argument>(Opaque);
      Arg && Arg->getArgNo() < Info.Arguments.size() &&
      isResource(Info.Arguments[Arg->getArgNo()]))
    return Builder.getInt32(
        Info.Resources[Info.Arguments[Arg->getArgNo()].Resource].handle());
  if (isSamplerInitializer(Opaque))
    if (auto *State =
            dyn_cast<ConstantInt>(cast<CallInst>(Opaque)->getArgOperand(0)))
      return getProgramSampler(State->getLimitedValue(UINT32_MAX));
  if (!isa<PHINode, SelectInst>(Opaque))
    return nullptr;

  Instruction *Choice = cast<Instruction>(Opaque)->clone();
  Choice->mutateType(Builder.getInt32Ty());
  Choice->insertBefore(cast<Instruction>(Opaque)->getIterator());
  Handles[Opaque] = Choice;
  for (Use &Operand : Choice->operands()) {
    if (Operand->getType() != Opaque->getType())
      continue;
    Value *Handle = getHandle(Operand);
    if (!Handle)
      return nullptr;
    Operand.set(Handle);
  }
  return Choice;
}

Value *ImageLowering::toVector4(Value *V) {
  auto *Vector = dyn_cast<FixedVectorType>(V->getType());
  if (!Vector)
    return Builder.CreateVectorSplat(4, V);
  SmallVector<int, 4> Mask(4, PoisonMaskElem);
  for (unsigned Lane : seq(std::min(Vector->getNumElements(), 4U)))
    Mask[Lane] = Lane;
  return Builder.CreateShuffleVector(V, Mask);
}

static bool isTexel(const Type *Ty) {
  return isNativeFloat(Ty) || Ty->isIntOrIntVectorTy(32);
}

Value *ImageLowering::read(CallInst &Call, ImageType Image, Value *Handle) {
  bool HasSampler = Call.arg_size() == 3;
  Type *CoordinateTy = Call.getArgOperand(Call.arg_size() - 1)->getType();
  if (!isTexel(Call.getType()) || !isTexel(CoordinateTy) ||
      CoordinateTy->getScalarSizeInBits() != 32 ||
      (HasSampler ? !Image.IsTexture : !CoordinateTy->isIntOrIntVectorTy()))
    return nullptr;
  Type *TexelTy = FixedVectorType::get(Call.getType()->getScalarType(), 4);
  Expr Coordinates(Builder, toVector4(Call.getArgOperand(Call.arg_size() - 1)));
  Value *Zero = Builder.getInt32(0);
  Value *NoOffset = Builder.CreateVectorSplat(3, Zero);

  Value *Texel;
  if (!Image.IsTexture) {
    Texel = createIntrinsic(
        Builder, Intr::ImageLoad,
        {Builder.getInt32(Image.Shape), Handle, Coordinates.value(), Zero},
        TexelTy);
  } else if (!HasSampler) {
    Texel = createIntrinsic(Builder, Intr::Fetch,
                            {Builder.getInt32(Image.Shape), Handle,
                             getProgramSampler(PlainSamplerState),
                             Coordinates.value(), Zero, NoOffset},
                            TexelTy);
  } else {
    Value *Sampler = getHandle(Call.getArgOperand(1));
    if (!Sampler)
      return nullptr;
    if (!isa<Constant>(Sampler))
      Image.Shape |= Shape::NonUniform;
    // Only sampling applies the addressing mode. The sampler is a nearest one.
    if (CoordinateTy->isIntOrIntVectorTy())
      Coordinates = Coordinates.toF32(/*IsSigned=*/true);
    Value *Level = ConstantFP::getZero(Builder.getFloatTy());
    Texel = createIntrinsic(
        Builder, Intr::SampleLod,
        {Builder.getInt32(Image.Shape), Handle, Sampler, Coordinates.value(),
         PoisonValue::get(Level->getType()), NoOffset, Level},
        TexelTy);
  }
  // A depth image has one channel.
  return Call.getType()->isVectorTy()
             ? Texel
             : Builder.CreateExtractElement(Texel, uint64_t(0));
}

Value *ImageLowering::write(CallInst &Call, ImageType Image, Value *Handle) {
  Value *Coordinates = Call.getArgOperand(1);
  Value *Texel = Call.getArgOperand(2);
  if (Image.IsTexture || !Coordinates->getType()->isIntOrIntVectorTy(32) ||
      !isTexel(Texel->getType()))
    return nullptr;
  return createIntrinsic(Builder, Intr::ImageStore,
                         {Builder.getInt32(Image.Shape), Handle,
                          toVector4(Coordinates), Builder.getInt32(0),
                          toVector4(Texel)});
}

Value *ImageLowering::getSize(ImageType Image, Value *Handle) {
  Value *Shape = Builder.getInt32(Image.Shape);
  if (!Image.IsTexture)
    return createIntrinsic(Builder, Intr::ImageSize, {Shape, Handle});
  return createIntrinsic(Builder, Intr::TextureSize,
                         {Shape, Handle, Builder.getInt32(0)});
}

Value *ImageLowering::getFormat(Value *Image, unsigned Word) {
  auto *Arg = dyn_cast<Argument>(Image);
  if (!Arg)
    return nullptr;
  return createIntrinsic(
      Builder, Intr::SystemValue,
      {Builder.getInt32(to_underlying(SystemValueKind::ImageFormat)),
       Builder.getInt32(Info.Arguments[Arg->getArgNo()].Resource),
       Builder.getInt32(4 * Word)},
      Builder.getInt32Ty());
}

Value *ImageLowering::lower(CallInst &Call, ImageType Image) {
  Builder.SetInsertPoint(&Call);
  Value *Handle = getHandle(Call.getArgOperand(0));
  if (!Handle)
    return nullptr;
  if (!isa<Constant>(Handle))
    Image.Shape |= Shape::NonUniform;

  StringRef Name =
      BuiltinName::demangle(Call.getCalledOperand()->getName()).Name;
  if (Name.ends_with("imagei"))
    Image.Shape |= Shape::Signed;
  if (Name.starts_with("read_image") && is_contained({2U, 3U}, Call.arg_size()))
    return read(Call, Image, Handle);
  if (Name.starts_with("write_image") && Call.arg_size() == 3)
    return write(Call, Image, Handle);
  if (Name == "get_image_channel_order")
    return getFormat(Call.getArgOperand(0), 0);
  if (Name == "get_image_channel_data_type")
    return getFormat(Call.getArgOperand(0), 1);

  Value *Size = getSize(Image, Handle);
  if (Name == "get_image_dim")
    return Image.Dimensions == 3
               ? Builder.CreateShuffleVector(
                     Size, Constant::getNullValue(Size->getType()),
                     {0, 1, 2, 3})
               : Builder.CreateShuffleVector(Size, {0, 1});
  if (Name == "get_image_array_size" && Image.IsArray)
    return Builder.CreateZExt(
        Builder.CreateExtractElement(Size, Image.Dimensions),
        Builder.getInt64Ty());
  constexpr StringLiteral Extents[] = {"get_image_width", "get_image_height",
                                       "get_image_depth"};
  const StringLiteral *Extent = find(Extents, Name);
  if (Extent == std::end(Extents))
    return nullptr;
  return Builder.CreateExtractElement(Size, Extent - std::begin(Extents));
}

/// Unoptimised code keeps every variable on the stack.
static void promoteSlots(Function &F, bool WithPointers) {
  auto MayHoldResource = [&](const Type *Ty) {
    return isOpaque(Ty) || (WithPointers && Ty->isPointerTy());
  };
  SmallVector<AllocaInst *> Slots;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Slot = dyn_cast<AllocaInst>(&I);
        Slot && MayHoldResource(Slot->getAllocatedType()) &&
        isAllocaPromotable(Slot))
      Slots.push_back(Slot);
  DominatorTree Dominators(F);
  PromoteMemToReg(Slots, Dominators);
}

/// What is left of opaque values are events, which mean nothing once a copy is
/// complete when it returns, and the chains that led to handles.
static void eraseOpaqueValues(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Store = dyn_cast<StoreInst>(&I);
    if (!isOpaque((Store ? Store->getValueOperand() : &I)->getType()) ||
        isa<CallInst>(I))
      continue;
    if (!Store)
      I.replaceAllUsesWith(PoisonValue::get(I.getType()));
    I.eraseFromParent();
  }
}

/// Every use that matters has a handle by now.
static void eraseResources(Function &F, const ProgramInfo &Info) {
  for (auto [Arg, Place] : zip(F.args(), Info.Arguments))
    if (isResource(Place))
      Arg.replaceAllUsesWith(PoisonValue::get(Arg.getType()));
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isSamplerInitializer(&I)) {
      I.replaceAllUsesWith(PoisonValue::get(I.getType()));
      I.eraseFromParent();
    }
}

static bool hasResourcePointers(Function &F) {
  // The uses of every other pointer argument have been lowered.
  return any_of(F.args(),
                [](const Argument &Arg) {
                  return Arg.getType()->isPointerTy() && !Arg.use_empty();
                }) ||
         any_of(instructions(F), [](const Instruction &I) {
           return isSamplerInitializer(&I) && I.getType()->isPointerTy();
         });
}

static void lowerImages(Function &F) {
  promoteSlots(F, /*WithPointers=*/hasResourcePointers(F));
  ImageLowering Lowering(F);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      continue;
    std::optional<ImageType> Image = ImageType::get(*Call);
    if (!Image)
      continue;
    Value *Result = Lowering.lower(*Call, *Image);
    if (!Result || Result->getType() != Call->getType())
      return refuse(I, "this use of an image in '" +
                           Call->getCalledOperand()->getName() +
                           "' is not supported");
    Call->replaceAllUsesWith(Result);
    Call->eraseFromParent();
  }
  eraseResources(F, Lowering.info());
  eraseOpaqueValues(F);
  writeProgramInfo(F, Lowering.info());
}

PreservedAnalyses MaliLowerCLImagesPass::run(Module &M,
                                             ModuleAnalysisManager &) {
  auto HasOpaqueOperand = [](const Instruction &I) {
    return any_of(I.operands(),
                  [](const Use &U) { return isOpaque(U->getType()); }) ||
           isOpaque(I.getType());
  };
  bool Changed = false;
  for (Function &F : M) {
    if (F.getCallingConv() != CallingConv::SPIR_KERNEL ||
        (none_of(instructions(F), HasOpaqueOperand) && !hasResourcePointers(F)))
      continue;
    lowerImages(F);
    Changed = true;
  }
  return preserveUnless(Changed);
}
