//===-- GPU.cpp - The simulator's launches, on the GPU --------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPU.h"

using namespace llvm;

namespace mali::run {

static Error check(MaliStatus Status) {
  return Status == MaliSuccess
             ? Error::success()
             : createStringError(Twine(MaliGetErrorMessage()));
}

/// Calls a function of the runtime whose last parameter gets a new object.
template <typename OwnerT, typename FunctionT, typename... Ts>
static Error create(OwnerT &Owner, FunctionT Function, Ts... Arguments) {
  typename OwnerT::pointer Object;
  MaliStatus Status = Function(Arguments..., &Object);
  Owner.reset(Object);
  return check(Status);
}

static MaliSampler convert(const Sampler &State) {
  auto Convert = [](Filter Mode) {
    return Mode == Filter::Linear ? MaliFilterLinear : MaliFilterNearest;
  };
  auto [S, T, R] = State.Wraps;
  return {Convert(State.Minify),
          Convert(State.Magnify),
          MaliMipMode(State.Mip),
          {MaliWrap(S), MaliWrap(T), MaliWrap(R)},
          !State.Normalized,
          State.Anisotropy,
          MaliCompare(State.Compare.value_or(Comparison::Never))};
}

namespace {

enum class Direction : bool { ToGPU, FromGPU };

/// A buffer or an image, and its copy on the GPU.
struct Mirror {
  Binding *Given = nullptr;
  std::unique_ptr<MaliMemory, Releaser<MaliMemoryRelease>> Memory;
  std::unique_ptr<MaliImage, Releaser<MaliImageRelease>> Texture;

  Error copy(Direction Way) const;
};

/// One kernel with its arguments and bindings.
class Invocation {
public:
  explicit Invocation(MaliDevice *Device) : Device(Device) {}

  Error prepare(MaliModule *Module, const ProgramInfo &Info, Bindings &Inputs);
  Error copy(Direction Way) const;

  std::unique_ptr<MaliKernel, Releaser<MaliKernelRelease>> Kernel;

private:
  Expected<const Mirror &> mirror(Binding &Given);
  Error setArgument(uint32_t Index, Mali::ArgumentKind Kind, Binding &Given);
  Error bind(BindingPoint Point, Binding &Given);

  MaliDevice *Device;
  std::vector<Mirror> Mirrors;
};

} // namespace

Error Mirror::copy(Direction Way) const {
  auto Copy = [&](uint8_t *Ours, void *Theirs, size_t Size) {
    auto *Mapped = static_cast<uint8_t *>(Theirs);
    Way == Direction::ToGPU ? std::copy_n(Ours, Size, Mapped)
                            : std::copy_n(Mapped, Size, Ours);
  };
  if (Memory) {
    void *Bytes;
    if (Error E = check(MaliMemoryMap(Memory.get(), &Bytes)))
      return E;
    Copy(Given->Bytes->data(), Bytes, Given->Bytes->size());
  }
  for (uint32_t Level = 0; Texture && Level != Given->Texture->Levels;
       ++Level) {
    MaliImageLevel Mapped;
    if (Error E = check(MaliImageMap(Texture.get(), Level, &Mapped)))
      return E;
    Image &Ours = *Given->Texture;
    auto [Width, Height, Slices] = Ours.extent(Level);
    for (uint32_t Z = 0; Z != Slices; ++Z)
      for (uint32_t Y = 0; Y != Height; ++Y)
        Copy(&Ours.Bytes[*Ours.texelOffset({0, Y, Z}, Level)],
             static_cast<uint8_t *>(Mapped.Texels) + Z * Mapped.SliceStride +
                 Y * Mapped.RowStride,
             Width * Ours.Format.bytes());
  }
  return Error::success();
}

Error Invocation::copy(Direction Way) const {
  for (const Mirror &Each : Mirrors)
    if (Error E = Each.copy(Way))
      return E;
  return Error::success();
}

Expected<const Mirror &> Invocation::mirror(Binding &Given) {
  Mirror &New = Mirrors.emplace_back();
  New.Given = &Given;
  if (Given.Bytes)
    if (Error E =
            create(New.Memory, MaliMemoryCreate, Device, Given.Bytes->size()))
      return std::move(E);
  if (!Given.Texture)
    return New;
  const Image &Ours = *Given.Texture;
  if (Ours.Samples > 1)
    return failure("the runtime has no multisampled images");
  MaliImageInfo Info = {MaliImageShape(Ours.Shape),
                        MaliChannelKind(Ours.Format.Kind),
                        Ours.Format.Channels,
                        Ours.Format.Bits,
                        Ours.Width,
                        Ours.Height,
                        Ours.Slices,
                        Ours.Levels};
  if (Error E = create(New.Texture, MaliImageCreate, Device, &Info))
    return std::move(E);
  return New;
}

Error Invocation::setArgument(uint32_t Index, Mali::ArgumentKind Kind,
                              Binding &Given) {
  if (Given.Filtering) {
    MaliSampler State = convert(*Given.Filtering);
    return check(MaliKernelSetSampler(Kernel.get(), Index, &State));
  }
  ArrayRef<uint8_t> Bytes =
      Given.Bytes ? ArrayRef(*Given.Bytes) : ArrayRef<uint8_t>();
  if (!Given.Texture && Kind == Mali::ArgumentKind::Value)
    return check(
        MaliKernelSetValue(Kernel.get(), Index, Bytes.data(), Bytes.size()));
  if (!Given.Texture && Kind == Mali::ArgumentKind::LocalPointer)
    return check(MaliKernelSetLocal(Kernel.get(), Index, Bytes.size()));
  Expected<const Mirror &> Copy = mirror(Given);
  if (!Copy)
    return Copy.takeError();
  return check(
      Copy->Texture
          ? MaliKernelSetImage(Kernel.get(), Index, Copy->Texture.get())
          : MaliKernelSetMemory(Kernel.get(), Index, Copy->Memory.get(), 0,
                                MALI_WHOLE_SIZE));
}

Error Invocation::bind(BindingPoint Point, Binding &Given) {
  MaliBindingPoint Where = {Point.Set, Point.Binding, Point.Element};
  Expected<const Mirror &> Copy = mirror(Given);
  if (!Copy)
    return Copy.takeError();
  MaliStatus Status = MaliKernelBindMemory(
      Kernel.get(), Where, Copy->Memory.get(), 0, MALI_WHOLE_SIZE);
  if (!Status && Copy->Texture)
    Status = MaliKernelBindImage(Kernel.get(), Where, Copy->Texture.get());
  if (!Status && Given.Filtering) {
    MaliSampler State = convert(*Given.Filtering);
    Status = MaliKernelBindSampler(Kernel.get(), Where, &State);
  }
  return check(Status);
}

Error Invocation::prepare(MaliModule *Module, const ProgramInfo &Info,
                          Bindings &Inputs) {
  if (Error E =
          create(Kernel, MaliKernelCreate, Module, Info.entry().str().c_str()))
    return E;
  if (Inputs.Arguments.size() != Info.Arguments.size())
    return failure("{0} takes {1} arguments, but {2} are given", Info.entry(),
                   Info.Arguments.size(), Inputs.Arguments.size());
  for (auto [Index, Argument, Given] :
       enumerate(Info.Arguments, Inputs.Arguments))
    if (Error E = setArgument(Index, Argument.Kind, Given))
      return E;
  for (auto &[Point, Given] : Inputs.Resources)
    if (Error E = bind(Point, Given))
      return locate(Point.name(), std::move(E));
  return check(MaliKernelSetPushConstants(
      Kernel.get(), Inputs.PushConstants.data(), Inputs.PushConstants.size()));
}

Expected<GPU> GPU::open(StringRef Node) {
  GPU Opened;
  if (Error E = create(Opened.Device, MaliDeviceOpen,
                       Node.empty() ? nullptr : Node.str().c_str()))
    return std::move(E);
  return Opened;
}

void GPU::describe(raw_ostream &OS) const {
  const MaliDeviceInfo &Info = info();
  OS << formatv(
      "core = {0}\nid = {1:x8}\nnode = {2}\ndriver = {3} {4}.{5}\nshader cores "
      "= {6}\n"
      "warp = {7}\nworkgroup = {8} threads with 32 registers, {9} with 64\n"
      "local memory = {10} bytes\nstack = {11} bytes\n",
      Info.Core, Info.GPUID, Info.Path, Info.Driver, Info.DriverMajor,
      Info.DriverMinor, Info.ShaderCores, Info.WarpSize,
      Info.MaxWorkgroupSize32, Info.MaxWorkgroupSize64, Info.MaxLocalBytes,
      Info.MaxStackBytes);
}

Error GPU::load(const Shader &Code) {
  if (Code.File.empty())
    return failure(
        "only the simulator runs code that is not in an object with a note");
  if (Module && Code.File == LoadedFile)
    return Error::success();
  Module.reset();
  LoadedFile = Code.File;
  return create(Module, MaliModuleLoad, Device.get(), Code.File.data(),
                Code.File.size());
}

static void keepPrinted(void *Context, const char *Text, size_t Size,
                        int IsWarning) {
  auto &Run = *static_cast<Session *>(Context);
  if (!IsWarning)
    Run.Printed.append(Text, Size);
  else if (Run.Options.Warn)
    Run.Options.Warn({Text, Size});
}

Error GPU::dispatch(const EntryPoint &Entry, const Grid &Size, Bindings &Inputs,
                    Session &Run) {
  if (Error E = load(*Entry.Code))
    return E;
  Invocation Call(Device.get());
  if (Error E = Call.prepare(Module.get(), Entry.info(), Inputs))
    return E;
  MaliGrid Threads = {Size.Dimensions, {}, {}, GroupsPerSubmit, {}};
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    Threads.GlobalSize[Axis] = Size.countThreads(Axis);
    Threads.LocalSize[Axis] = Size.LocalSize[Axis];
    Threads.Offset[Axis] = Size.Offset[Axis];
  }

  void *Mapped;
  size_t GlobalBytes;
  if (Error E =
          check(MaliModuleMapGlobals(Module.get(), &Mapped, &GlobalBytes)))
    return E;
  auto *Globals = static_cast<uint8_t *>(Mapped);
  std::vector<uint8_t> FirstGlobals(Globals,
                                    Globals + (Repeats > 1 ? GlobalBytes : 0));
  size_t Printed = Run.Printed.size();
  MaliDeviceSetPrinter(Device.get(), keepPrinted, &Run);
  Launches.clear();
  while (Launches.size() != Repeats) {
    llvm::copy(FirstGlobals, Globals);
    Run.Printed.resize(Printed);
    if (Error E = Call.copy(Direction::ToGPU))
      return E;
    if (Error E = check(MaliKernelLaunch(Call.Kernel.get(), &Threads)))
      return E;
    if (Error E = check(MaliDeviceWait(Device.get())))
      return E;
    Launches.push_back(*MaliDeviceGetLaunchInfo(Device.get()));
    Threads.GroupsPerSubmit = Launches.back().GroupsPerSubmit;
  }
  return Call.copy(Direction::FromGPU);
}

} // namespace mali::run
