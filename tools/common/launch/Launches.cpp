//===-- Launches.cpp - Runs that the options describe ---------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launches.h"
#include "Mesh.h"
#include "Results.h"
#include "mali/Launch/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include <list>

using namespace llvm;

namespace mali::sim {

/// Reads "[SET.]BINDING" and an optional "[ELEMENT]".
static std::optional<BindingPoint> parseBindingPoint(StringRef Text) {
  BindingPoint Point;
  if (Text.consumeInteger(10, Point.Binding))
    return std::nullopt;
  if (Text.consume_front(".")) {
    Point.Set = Point.Binding;
    if (Text.consumeInteger(10, Point.Binding))
      return std::nullopt;
  }
  if (!Text.empty() && !(Text.consume_front("[") && Text.consume_back("]") &&
                         !Text.getAsInteger(10, Point.Element)))
    return std::nullopt;
  return Point;
}

GivenValues::GivenValues(CommandLine &Options) {
  for (auto [Key, Text] : Options.pairs(OPT_bind)) {
    std::optional<BindingPoint> Point = parseBindingPoint(Key);
    if (!Point) {
      Options.fail(OPT_bind, "'" + Key + "' is not a binding");
      continue;
    }
    TypedValue Value = Options.value(OPT_bind, Text);
    Binding &To = Inputs.Resources[*Point];
    if (Value.Contents.Filtering) {
      To.Filtering = Value.Contents.Filtering;
      continue;
    }
    if (To.Bytes || To.Texture)
      Options.fail(OPT_bind, Point->name() + " is given twice");
    To.Bytes = std::move(Value.Contents.Bytes);
    To.Texture = std::move(Value.Contents.Texture);
    BufferTypes[*Point] = Value.Type;
  }
  for (StringRef Text : Options.all(OPT_arg)) {
    Arguments.push_back(Options.value(OPT_arg, Text));
    Inputs.Arguments.push_back(std::move(Arguments.back().Contents));
  }
  for (StringRef Text : Options.all(OPT_push))
    if (auto Bytes = Options.value(OPT_push, Text).Contents.Bytes)
      append_range(Inputs.PushConstants, *Bytes);
}

namespace {

/// One run, from its options to its results.
class Launch {
public:
  Launch(CommandLine &Options, GivenValues &Given, Session &Run)
      : Options(Options), Given(Given), Run(Run), Wanted(Options) {}

  Error runKernel(const EntryPoint &Kernel);
  Error runVertexShader(const EntryPoint &Entry);
  Error runFragmentShader(const EntryPoint &Entry);
  Error runPipeline(const EntryPoint &Vertex, const EntryPoint &Fragment);

private:
  Expected<Grid> readGrid(const ProgramInfo &Kernel);
  Texel readTexel(OptionID ID, StringRef Text);
  std::optional<uint32_t> readView();
  VertexInput readVertexInput(uint32_t DefaultCount);
  FragmentInput readFragmentInput(const Framebuffer &Output);
  Expected<Framebuffer> readFramebuffer(const ProgramInfo &Info);
  Error attachBlendShaders(Framebuffer &Output);

  void addBinding(std::string Name, Binding &Contents, ElementType Type,
                  bool Writable);
  void addVertices(const ShadedVertices &Shaded);
  void addPixels(Framebuffer &Output, const ProgramInfo &Info);
  Error report(const ProgramInfo &Info, Size3 PictureSize);

  CommandLine &Options;
  GivenValues &Given;
  Session &Run;
  Report Wanted;
  std::list<Shader> BlendShaders;
  std::vector<Result> Results;
};

} // namespace

Expected<Grid> Launch::readGrid(const ProgramInfo &Kernel) {
  std::optional<Size3> Global = Options.size(OPT_global);
  std::optional<Size3> Local = Options.size(OPT_local);
  Grid Size;
  if (Global) {
    if (Error E = Grid::divide(*Global, Local, Kernel).moveInto(Size))
      return std::move(E);
  } else {
    Size.Groups = Options.size(OPT_groups).value_or(Size.Groups);
    Size.LocalSize = Local.value_or(
        Kernel.WorkgroupSize[0] ? Kernel.WorkgroupSize : Size.LocalSize);
  }
  copy(Options.numbers(OPT_offset, 0, UINT64_MAX), Size.Offset.begin());
  Size.Dimensions =
      std::max({Options.numbers(Global ? OPT_global : OPT_groups, 1).size(),
                Options.numbers(OPT_local, 1).size(), size_t(1)});
  return Size;
}

Texel Launch::readTexel(OptionID ID, StringRef Text) {
  std::vector<uint32_t> Components = Options.value(ID, Text).components();
  if (Components.empty() || Components.size() > 4)
    Options.fail(ID, "expected one to four components");
  Texel Value = {};
  copy(ArrayRef(Components).take_front(4), Value.begin());
  return Value;
}

std::optional<uint32_t> Launch::readView() {
  if (!Options.has(OPT_view))
    return std::nullopt;
  return Options.number(OPT_view, 0, LastView);
}

VertexInput Launch::readVertexInput(uint32_t DefaultCount) {
  VertexInput Input;
  Input.ViewIndex = readView();
  append_range(Input.Runs,
               Options.numbers(OPT_vertex_runs, 1, AllVertexOutputs));
  Input.Instances = Options.number(OPT_instances, 1);
  if (Options.has(OPT_mesh))
    Options.keep(readMesh(Options.text(OPT_mesh), Input));
  else
    Input.Vertices = Options.number(OPT_vertices, DefaultCount);

  for (auto [Location, Text] : Options.byLocation(OPT_attribute)) {
    TypedValue Value = Options.value(OPT_attribute, Text);
    std::vector<uint32_t> Components = Value.components();
    size_t Width = Components.size() / std::max(Input.Vertices, 1u);
    if (Width < 1 || Width > 4 || Width * Input.Vertices != Components.size()) {
      Options.fail(OPT_attribute,
                   "expected one to four components for each of " +
                       Twine(Input.Vertices) + " vertices");
      continue;
    }
    Attribute &To = Input.Attributes[Location] = {};
    To.Format = Value.componentFormat();
    uint32_t One = To.Format.isInteger() ? 1 : bit_cast<uint32_t>(1.0f);
    To.Values.assign(Input.Vertices, {0, 0, 0, One});
    for (auto [I, Component] : enumerate(Components))
      To.Values[I / Width][I % Width] = Component;
  }
  return Input;
}

FragmentInput Launch::readFragmentInput(const Framebuffer &Output) {
  using Floats = std::array<float, 4>;
  FragmentInput Input;
  Input.ViewIndex = readView();
  Input.FrontFacing = !Options.has(OPT_back_facing);
  for (auto [Location, Text] : Options.byLocation(OPT_varying))
    Input.Varyings[Location].Origin = readTexel(OPT_varying, Text);
  for (auto [Location, Text] : Options.byLocation(OPT_ddx))
    Input.Varyings[Location].Right = bit_cast<Floats>(readTexel(OPT_ddx, Text));
  for (auto [Location, Text] : Options.byLocation(OPT_ddy))
    Input.Varyings[Location].Down = bit_cast<Floats>(readTexel(OPT_ddy, Text));
  if (!Options.has(OPT_covered))
    return Input;

  StringRef Rows = Options.text(OPT_covered);
  for (StringRef Row : split(Rows, ',')) {
    if (Row.size() != Output.Width || !Row.ltrim("01").empty() ||
        Rows.count(',') + 1 != Output.Height)
      Options.fail(OPT_covered, "expected a 0 or a 1 for each pixel");
    for (char Pixel : Row)
      Input.Covered.push_back(Pixel == '1');
  }
  return Input;
}

Error Launch::attachBlendShaders(Framebuffer &Output) {
  for (auto [Location, Path] : Options.byLocation(OPT_blend_shader)) {
    if (!Output.Targets.count(Location))
      return failure("the shader has no target {0} to blend", Location);
    Shader &Code = BlendShaders.emplace_back();
    if (Error E = loadObject(Path, Options, Given, true).moveInto(Code))
      return E;
    if (Error E = EntryPoint::find(Code, "", Mali::Stage::Blend)
                      .moveInto(Output.Targets[Location].BlendShader))
      return createFileError(Path, std::move(E));
  }
  return Error::success();
}

Expected<Framebuffer> Launch::readFramebuffer(const ProgramInfo &Info) {
  Size3 Size = Options.size(OPT_size).value_or(Size3{2, 2, 1});
  auto Output =
      Framebuffer::create(Size[0], Size[1], Options.number(OPT_samples, 1));
  if (!Output)
    return make_error<UsageError>(toString(Output.takeError()));

  std::map<uint32_t, PixelFormat> Formats;
  for (const Mali::RenderTarget &Target : Info.Targets)
    Formats[Target.Location] = Framebuffer::formatFor(Target.Type);
  // An input attachment may be a target that the shader does not write.
  if (Info.hasInputAttachment())
    for (auto [Location, Text] : Options.byLocation(OPT_clear))
      Formats.try_emplace(Location,
                          Options.value(OPT_clear, Text).componentFormat());
  for (auto [Location, Name] : Options.byLocation(OPT_target)) {
    if (auto Format = PixelFormat::parse(Name))
      Formats[Location] = *Format;
    else
      Options.fail(OPT_target, "'" + Name + "' is not a format");
  }
  std::map<uint32_t, Texel> Clears;
  for (auto [Location, Text] : Options.byLocation(OPT_clear))
    Clears[Location] = readTexel(OPT_clear, Text);
  // These are the hardware's numbers for them.
  constexpr uint32_t StencilTarget = 254, DepthTarget = 255;
  Formats.erase(StencilTarget);
  Formats.erase(DepthTarget);
  if (Clears.count(StencilTarget))
    llvm::fill(Output->Stencil, Clears[StencilTarget][0]);
  if (Clears.count(DepthTarget))
    llvm::fill(Output->Depth, bit_cast<float>(Clears[DepthTarget][0]));
  for (auto [Location, Format] : Formats)
    if (Error E = Output->addTarget(Location, Format, Clears[Location]))
      return std::move(E);
  if (Error E = attachBlendShaders(*Output))
    return std::move(E);
  return Output;
}

static Result takePixels(std::string Name, Image &Pixels) {
  Result R{std::move(Name),
           ElementType::of(Pixels.Format),
           std::move(Pixels.Bytes),
           {},
           std::nullopt};
  R.Layout = Pixels;
  return R;
}

void Launch::addBinding(std::string Name, Binding &Contents, ElementType Type,
                        bool Writable) {
  if (Contents.Texture)
    Results.push_back(takePixels(std::move(Name), *Contents.Texture));
  else if (Contents.Bytes)
    Results.push_back(
        {std::move(Name), Type, std::move(*Contents.Bytes), {}, std::nullopt});
  else
    return;
  Results.back().PrintedByDefault = Writable;
}

static void appendRow(Result &R, const Twine &Index, const void *Data,
                      std::optional<size_t> Size) {
  R.Rows.push_back({("[" + Index + "]").str(), R.Bytes.size(), Size});
  append_range(R.Bytes,
               ArrayRef(static_cast<const uint8_t *>(Data), Size.value_or(0)));
}

static Result makeResult(const Twine &Name, ElementType Type) {
  return {Name.str(), Type, {}, {}, std::nullopt};
}

void Launch::addVertices(const ShadedVertices &Shaded) {
  Result Positions = makeResult("position", {'f', 32});
  Result Sizes = makeResult("point_size", {'f', 32});
  for (auto [I, Vertex] : enumerate(Shaded.Vertices)) {
    appendRow(Positions, Twine(I), &Vertex.Position, sizeof(Vertex.Position));
    if (Vertex.PointSize)
      appendRow(Sizes, Twine(I), &*Vertex.PointSize, sizeof(float));
  }
  Results.push_back(std::move(Positions));
  if (!Sizes.Rows.empty())
    Results.push_back(std::move(Sizes));
  for (const auto &[Location, Slot] : Shaded.Layout) {
    Result &R = Results.emplace_back(
        makeResult("varying" + Twine(Location), ElementType::of(Slot.Format)));
    for (auto [I, Vertex] : enumerate(Shaded.Vertices))
      appendRow(R, Twine(I), &Vertex.Varyings[Slot.Offset],
                Slot.Format.bytes());
  }
}

/// Gives \p R a row for each sample, which shows \p Shown of its bytes.
static void addSampleRows(Result &R, const Framebuffer &Output,
                          const std::vector<bool> &Written, size_t Shown) {
  size_t Stride = R.Bytes.size() / Written.size();
  for (size_t I = 0; I != Written.size(); ++I) {
    size_t Pixel = I / Output.Samples;
    std::string Suffix =
        formatv("[{0},{1}{2}]", Pixel % Output.Width, Pixel / Output.Width,
                Output.Samples > 1 ? "," + utostr(I % Output.Samples) : "");
    R.Rows.push_back({std::move(Suffix), I * Stride,
                      Written[I] ? std::optional(Shown) : std::nullopt});
  }
}

void Launch::addPixels(Framebuffer &Output, const ProgramInfo &Info) {
  for (auto &[Location, Target] : Output.Targets) {
    PixelFormat Shown = Target.Pixels.Format;
    for (const Mali::RenderTarget &Colour : Info.Targets)
      if (Colour.Location == Location && !Target.BlendShader)
        Shown.Channels = std::min<uint32_t>(Shown.Channels, Colour.Components);
    Results.push_back(takePixels("target" + utostr(Location), Target.Pixels));
    addSampleRows(Results.back(), Output, Target.Written, Shown.bytes());
  }

  auto AddPlane = [&](StringRef Name, ElementType Type, const void *Data,
                      bool Emitted) {
    Result &R = Results.emplace_back(makeResult(Name, Type));
    R.Bytes = ArrayRef(static_cast<const uint8_t *>(Data),
                       Output.Reached.size() * Type.bytes());
    R.PrintedByDefault = Emitted;
    addSampleRows(R, Output, Output.Reached, Type.bytes());
  };
  AddPlane("depth", {'f', 32}, Output.Depth.data(), Output.DepthEmitted);
  AddPlane("stencil", {'u', 8}, Output.Stencil.data(), Output.StencilEmitted);
}

Error Launch::report(const ProgramInfo &Info, Size3 PictureSize) {
  auto IsWritable = [](const Mali::Resource &R) {
    return R.Kind == Mali::ResourceKind::StorageBuffer ||
           R.Kind == Mali::ResourceKind::Image;
  };
  for (auto [I, Argument, Contents] :
       enumerate(Info.Arguments, Given.Inputs.Arguments))
    addBinding("arg" + utostr(I), Contents, Given.Arguments[I].Type,
               Argument.Kind == Mali::ArgumentKind::GlobalPointer ||
                   (Argument.Kind == Mali::ArgumentKind::Image &&
                    IsWritable(Info.Resources[Argument.Resource])));
  for (auto &[Point, Contents] : Given.Inputs.Resources) {
    auto IsWritableHere = [&, Point = Point](const Mali::Resource &R) {
      return R.Set == Point.Set && R.Binding == Point.Binding && IsWritable(R);
    };
    addBinding(Point.name(), Contents, Given.BufferTypes[Point],
               any_of(Info.Resources, IsWritableHere));
  }
  outs() << Run.Printed;
  return Wanted.write(Results, PictureSize);
}

Error Launch::runKernel(const EntryPoint &Kernel) {
  Expected<Grid> Size = readGrid(Kernel.info());
  if (!Size)
    return Size.takeError();
  // dispatch() refuses a larger grid.
  Size3 Picture = Options.size(OPT_size).value_or(Size3{
      uint32_t(Size->countThreads(0)), uint32_t(Size->countThreads(1)), 1});
  if (Error E = Options.finish())
    return E;
  if (Error E = dispatch(Kernel, *Size, Given.Inputs, Run))
    return E;
  return report(Kernel.info(), Picture);
}

Error Launch::runVertexShader(const EntryPoint &Entry) {
  VertexInput Input = readVertexInput(1);
  std::optional<Size3> Size = Options.size(OPT_size);
  if (Size)
    Input.View = Viewport::covering((*Size)[0], (*Size)[1]);
  if (Error E = Options.finish())
    return E;
  auto Shaded = shadeVertices(Entry, Input, Given.Inputs, Run);
  if (!Shaded)
    return Shaded.takeError();
  addVertices(*Shaded);
  return report(Entry.info(), Size.value_or(Size3{1, 1, 1}));
}

Error Launch::runFragmentShader(const EntryPoint &Entry) {
  Expected<Framebuffer> Output = readFramebuffer(Entry.info());
  if (!Output)
    return Output.takeError();
  FragmentInput Input = readFragmentInput(*Output);
  if (Error E = Options.finish())
    return E;
  if (Error E =
          shadeFragments(Entry, Input, *Output, Given.Inputs, Run).takeError())
    return E;
  addPixels(*Output, Entry.info());
  return report(Entry.info(), {Output->Width, Output->Height, 1});
}

Error Launch::runPipeline(const EntryPoint &Vertex,
                          const EntryPoint &Fragment) {
  Expected<Framebuffer> Output = readFramebuffer(Fragment.info());
  if (!Output)
    return Output.takeError();
  Output->DepthTest = Comparison::Less;
  VertexInput Input = readVertexInput(3);
  Input.View = Viewport::covering(Output->Width, Output->Height);
  if (Error E = Options.finish())
    return E;
  if (Error E = draw(Vertex, Fragment, Input, *Output, Given.Inputs, Run))
    return E;
  addPixels(*Output, Fragment.info());
  return report(Fragment.info(), {Output->Width, Output->Height, 1});
}

Error launch(MutableArrayRef<Shader> Objects, CommandLine &Options,
             GivenValues &Given, Session &Run) {
  Launch L(Options, Given, Run);
  bool IsLinked = !Options.has(OPT_entry) && !Run.Dispatcher &&
                  any_of(Objects[0].Info.Programs, [](const ProgramInfo &Info) {
                    return !Info.Partner.empty();
                  });
  if (Objects.size() == 2 || IsLinked) {
    auto Vertex = EntryPoint::find(Objects[0], "", Mali::Stage::Vertex);
    if (!Vertex)
      return Vertex.takeError();
    auto Fragment = EntryPoint::find(Objects.back(), Options.text(OPT_entry),
                                     Mali::Stage::Fragment);
    return Fragment ? L.runPipeline(*Vertex, *Fragment) : Fragment.takeError();
  }

  auto Entry = EntryPoint::find(Objects[0], Options.text(OPT_entry));
  if (!Entry)
    return Entry.takeError();
  // What runs elsewhere than in the simulator must be a kernel.
  switch (Run.Dispatcher ? Mali::Stage::Compute : Entry->info().Stage) {
  case Mali::Stage::Compute:
    return L.runKernel(*Entry);
  case Mali::Stage::Vertex:
    return L.runVertexShader(*Entry);
  case Mali::Stage::Fragment:
    return L.runFragmentShader(*Entry);
  case Mali::Stage::Blend:
    return failure("a blend shader runs inside a fragment shader; give it to "
                   "--blend-shader");
  }
  llvm_unreachable("unknown stage");
}

} // namespace mali::sim
