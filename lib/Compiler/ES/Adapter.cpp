//===-- Adapter.cpp - GLSL ES as glslang can compile it -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Adapter.h"
#include "../Frontend.h"
#include "Utils/MaliText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mali;
using namespace mali::es;

/// Those that glslang does not know.
static constexpr StringLiteral OurExtensions[] = {
    "GL_ARM_shader_framebuffer_fetch",
    "GL_ARM_shader_framebuffer_fetch_depth_stencil",
    "GL_EXT_draw_buffers",
    "GL_EXT_draw_instanced",
    "GL_EXT_shader_framebuffer_fetch",
    "GL_EXT_shader_pixel_local_storage"};

static constexpr unsigned MaxIncludeDepth = 200;

/// \p Text without a byte-order mark, and with line feeds for GLSL's three ways
/// to end a line.
static std::string normalise(StringRef Text) {
  std::string Lines = join(split(Mali::dropByteOrderMark(Text), "\r\n"), "\n");
  replace(Lines, '\r', '\n');
  return Lines;
}

/// \p Text with spaces for the characters of its comments.
static std::string blankComments(StringRef Text) {
  std::string Code = Text.str();
  for (size_t At = 0; (At = Text.find('/', At)) != StringRef::npos;) {
    size_t End = At + 1;
    if (Text.substr(At, 2) == "//")
      End = Text.find('\n', At);
    else if (Text.substr(At, 2) == "/*")
      End = std::min(Text.find("*/", At + 2), Text.size()) + 2;
    End = std::min(End, Text.size());
    if (End != At + 1)
      std::replace_if(
          &Code[At], &Code[End], [](char C) { return C != '\n'; }, ' ');
    At = End;
  }
  return Code;
}

/// Whether glslang might refuse or misread \p Code although it knows its
/// version. Other shaders are spared its second run.
static bool mayNeedRewriting(StringRef Code) {
  auto Has = [&](StringRef Word) { return Code.contains(Word); };
  return any_of(OurExtensions, Has) || Has("include") || Has("gl_DepthRange") ||
         Has("gl_MaxDrawBuffers") || Has("samplerExternalOES") ||
         Has("atomic_uint") ||
         Regex("layout[^;)]*(shared|packed)").match(Code) ||
         (Has("struct") && (Has("sampler") || Has("image")));
}

std::optional<Adapter> Adapter::create(MemoryBufferRef Source, StringRef Folder,
                                       const CompileOptions &Options) {
  StringRef Bytes = Source.getBuffer();
  if (is_contained(Options.FrontendArguments, "--glsl-version") ||
      hasUTF16ByteOrderMark(ArrayRef(Bytes.data(), Bytes.size())))
    return std::nullopt;
  std::string Code = blankComments(normalise(Bytes));
  StringRef First = StringRef(Code).ltrim().split('\n').first.rtrim();
  SmallVector<StringRef> Parts;
  unsigned Version = 100;
  if (Regex("^#[ \t]*version[ \t]+(100|3[012]0[ \t]+es)$").match(First, &Parts))
    Parts[1].consumeInteger(10, Version);
  else if (Regex("(^|\n)[ \t]*#[ \t]*version").match(Code))
    return std::nullopt;
  if (Version >= 310 && !mayNeedRewriting(Code))
    return std::nullopt;
  return Adapter(Source, Folder, Options, Version);
}

/// glslang follows a cycle of includes for ever. \returns the name of a file
/// that includes \p Copy, and fails if that leads back to it.
Expected<std::string> Adapter::guardCycle(const std::string &Copy) {
  std::string Guard = Copy + "again", File = Folder + "/" + Guard;
  std::string Path = Paths.lookup(Folder + "/" + Copy);
  Paths[File] = Path;
  if (Error E = writeFile(
          File, formatv("#ifdef {0}{1}\n#line 1\n"
                        "#error the file includes itself, and has no guard\n"
                        "#else\n#define {0}{1}\n#include \"{2}\"\n"
                        "#undef {0}{1}\n#endif\n",
                        NamePrefix, Guard, Copy)
                    .str()))
    return std::move(E);
  return Guard;
}

/// \returns the name of the copy, or none if there is no such file. That is an
/// error only if the preprocessor comes to it.
Expected<std::string> Adapter::copyInclude(StringRef Name) {
  // The order is glslang's.
  for (const std::string &Base : concat<const std::string>(
           reverse(std::as_const(Includers)), reverse(Options.IncludeDirs))) {
    SmallString<128> Path(sys::path::is_absolute(Name) ? "" : Base), Real;
    sys::path::append(Path, Name);
    if (!sys::fs::is_regular_file(Path) || sys::fs::real_path(Path, Real))
      continue;
    auto [Known, IsNew] =
        Copies.try_emplace(Real, "source" + utostr(Copies.size() + 1));
    std::string Copy = Known->second;
    if (!IsNew)
      return Unfinished.contains(Copy) ? guardCycle(Copy) : Copy;
    auto File = MemoryBuffer::getFile(Path);
    if (!File)
      return createFileError(Path, File.getError());
    Unfinished.insert(Copy);
    if (Error E = copy((*File)->getBuffer(), Path, Folder + "/" + Copy))
      return std::move(E);
    Unfinished.erase(Copy);
    return Copy;
  }
  return "";
}

Expected<std::string> Adapter::adaptDirective(StringRef Directive,
                                              bool IsMain) {
  StringRef Rest = Directive.drop_front().ltrim();
  if (IsMain && Rest.starts_with("version"))
    return "";
  if (Rest.consume_front("extension")) {
    auto [Name, Behaviour] = Rest.split(':');
    if (is_contained(OurExtensions, Name.trim()))
      return (ExtensionPragma + Name.trim() + "," + Behaviour + ")").str();
  } else if (Rest.consume_front("include")) {
    Expected<std::string> Copy = copyInclude(Rest.trim(" \t\"<>"));
    if (!Copy)
      return Copy.takeError();
    if (!Copy->empty())
      return "#include \"" + *Copy + "\"";
  }
  return Directive.str();
}

Error Adapter::copy(StringRef Text, StringRef Path, StringRef Copy) {
  if (Includers.size() == MaxIncludeDepth)
    return createStringError("includes are nested more than " +
                             Twine(MaxIncludeDepth) + " deep");
  bool IsMain = Includers.empty();
  Paths[Copy] = Path;
  if (hasUTF16ByteOrderMark(ArrayRef(Text.data(), Text.size())))
    return writeFile(Copy, "#error the file is UTF-16, but must be UTF-8\n");
  Includers.push_back(sys::path::parent_path(Path).str());
  std::string Adapted;
  if (IsMain)
    Adapted = formatv("#version {0}{1}\n"
                      "#extension GL_GOOGLE_include_directive : enable\n"
                      "#line 1\n",
                      Code.Version, Code.Version == 100 ? "" : " es");
  std::string Lines = normalise(Text), Bare = blankComments(Lines);
  Text = Lines;
  size_t Copied = 0;
  for (StringRef Line : split(Bare, '\n')) {
    Line = Line.trim();
    if (!Line.starts_with("#"))
      continue;
    Expected<std::string> Directive = adaptDirective(Line, IsMain);
    if (!Directive)
      return Directive.takeError();
    if (*Directive == Line)
      continue;
    size_t Start = Line.data() - Bare.data();
    Adapted += Text.slice(Copied, Start);
    Adapted += *Directive;
    Copied = Start + Line.size();
  }
  Includers.pop_back();
  return writeFile(Copy, (Adapted + Text.substr(Copied) + "\n").str());
}

Expected<std::vector<std::string>> Adapter::copySources() {
  if (Error E =
          copy(Source.getBuffer(), Source.getBufferIdentifier(), mainCopy()))
    return std::move(E);
  std::vector<std::string> Arguments;
  for (StringRef Extension : OurExtensions)
    Arguments.push_back(("-D" + Extension + "=1").str());
  // As when glslang compiles such a shader by itself.
  if (Code.Version >= 310)
    Arguments.emplace_back("-DVULKAN=100");
  Arguments.push_back(mainCopy());
  return Arguments;
}

std::string Adapter::rewrite(StringRef Preprocessed, bool IsFragment,
                             CompileResult &Result) {
  std::string Main = mainCopy(), Output = Folder + "/rewritten";
  Code.IsFragment = IsFragment;
  Code.read(Preprocessed, Main);
  for (StringRef File : Code.Files) {
    std::string Path = Paths.contains(File) ? Paths[File] : File.str();
    // The user's own #line may name anything.
    if (File != Main && sys::fs::exists(Path) &&
        !is_contained(Result.Includes, Path))
      Result.Includes.push_back(Path);
  }
  for (auto *Step :
       {upgradeVersion, lowerExternalImages, lowerDepthRange,
        lowerAtomicCounters, splitSamplersFromStructures, lowerFramebufferFetch,
        lowerPixelLocalStorage, deferInitialisers})
    Step(Code);

  Paths[Output] = Source.getBufferIdentifier();
  if (Code.Failure)
    Result.Diagnostics.push_back(
        {Diagnostic::Error, Code.Failure->Location, Code.Failure->Message});
  else if (Error E = writeFile(Output, Code.print(Main)))
    Result.addError(std::move(E));
  return Output;
}

void Adapter::restore(Diagnostic &D) const {
  D.Message = Code.show(D.Message);
  auto [File, Line] = StringRef(D.Location).rsplit(':');
  if (auto Path = Paths.find(File); Path != Paths.end())
    D.Location = Line == "0" ? "" : (Path->second + ":" + Line).str();
}
