//===-- ExternalFrontend.cpp - Runs glslang and clang ---------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Both run as programs: that keeps their process-wide state and their size out
// of the library, and lets users choose their own versions.
//
//===----------------------------------------------------------------------===//

#include "ES/Adapter.h"
#include "Frontend.h"
#include "Utils/MaliText.h"
#include "mali/OpenCL/Extensions.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mali;

using Command = std::vector<std::string>;

namespace {

/// The files that a front end writes.
struct Scratch {
  std::string Output, Log, Dependencies;
};

} // namespace

Expected<std::string> mali::findProgram(StringRef Variable,
                                        ArrayRef<StringRef> Names) {
  if (std::optional<std::string> Chosen = sys::Process::GetEnv(Variable)) {
    ErrorOr<std::string> Path = sys::findProgramByName(*Chosen);
    if (Path && sys::fs::can_execute(*Path))
      return *Path;
    return createStringError("cannot run '" + *Chosen + "', which " + Variable +
                             " names");
  }
  for (StringRef Name : Names)
    if (ErrorOr<std::string> Path = sys::findProgramByName(Name))
      return *Path;
  return createStringError("cannot find " + Names.front() +
                           "; install it or set " + Variable);
}

Error mali::createScratchDirectory(SmallVectorImpl<char> &Directory) {
  SmallString<128> Prefix;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Prefix);
  if (std::error_code EC =
          sys::fs::createUniqueDirectory(Prefix + "/malic", Directory))
    return createFileError(Prefix, EC);
  return Error::success();
}

Error mali::writeFile(StringRef Path, StringRef Text) {
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Text;
    return Error::success();
  });
}

/// What a stage that Mali cannot run is called; empty for any other name.
static StringRef nameRefusedStage(StringRef Name) {
  return StringSwitch<StringRef>(Name)
      .Case("geom", "geometry")
      .Cases({"tesc", "tese"}, "tessellation")
      .Case("mesh", "mesh")
      .Case("task", "task")
      .Cases({"rgen", "rint", "rahit", "rchit", "rmiss", "rcall"},
             "ray tracing")
      .Default("");
}

bool mali::isStageName(StringRef Name) {
  return is_contained({"vert", "frag", "comp"}, Name) ||
         !nameRefusedStage(Name).empty();
}

std::optional<std::string> mali::detectStage(StringRef Path) {
  for (StringRef Name : {Path, sys::path::stem(Path)}) {
    std::string Stage = sys::path::extension(Name).substr(1).lower();
    if (isStageName(Stage))
      return Stage;
  }
  return std::nullopt;
}

static std::string getStage(StringRef Path, const CompileOptions &Options) {
  return Options.Stage.empty() ? detectStage(Path).value_or("") : Options.Stage;
}

void mali::separateLooseUniforms(StringRef Path, CompileOptions &Options) {
  if (getStage(Path, Options) == "frag")
    Options.FrontendArguments.insert(
        Options.FrontendArguments.begin(),
        {"--set-default-uniform-block", "FragmentUniforms", "2", "0"});
}

static Expected<Command> glslangCommand(StringRef Path, bool IsHLSL,
                                        const CompileOptions &Options,
                                        const Scratch &Files) {
  std::string Program, Stage = getStage(Path, Options);
  if (Error E = findProgram("MALI_GLSLANG", {"glslangValidator", "glslang"})
                    .moveInto(Program))
    return std::move(E);
  if (StringRef Refused = nameRefusedStage(Stage); !Refused.empty())
    return createStringError(Refused +
                             " shaders are not supported; the stages are "
                             "vertex, fragment and compute");
  if (Stage.empty())
    return createStringError(
        "cannot tell the stage; use --stage, or put vert, frag or comp in the "
        "file's name, as in a.frag.hlsl");

  // Vulkan 1.1 is the first with subgroup operations.
  Command Words = {Program,
                   "--target-env",
                   "vulkan1.1",
                   "--quiet",
                   "--auto-map-bindings",
                   "--auto-map-locations",
                   "-S",
                   Stage,
                   "-o",
                   Files.Output,
                   "--depfile",
                   Files.Dependencies};
  if (IsHLSL)
    append_values(Words, "-D", "-e",
                  Options.EntryPoint.empty() ? "main" : Options.EntryPoint);
  else
    Words.push_back("-R"); // Takes OpenGL's loose uniforms too.
  if (Options.DebugLines)
    Words.push_back("-g");
  return Words;
}

static Expected<Command> clangCommand(const CompileOptions &Options,
                                      const Scratch &Files) {
  std::string Program;
  if (Error E = findProgram("MALI_CLANG", {"clang-22"}).moveInto(Program))
    return std::move(E);
  // Our own pipeline optimises, once the built-ins are linked.
  Command Words = {Program,
                   "-x",
                   "cl",
                   "--target=spir64",
                   "-O2",
                   "-Xclang",
                   "-disable-llvm-passes",
                   "-fno-caret-diagnostics",
                   "-c",
                   "-emit-llvm",
                   "-o",
                   Files.Output,
                   "-MMD",
                   "-MF",
                   Files.Dependencies};
  if (Options.DebugLines)
    Words.push_back("-gline-tables-only");
  return Words;
}

static std::string readFile(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

/// Whether clang would go on with an atomic of another width than the object.
static bool misusesAtomic(StringRef Warning) {
  return Warning.contains("incompatible pointer types") &&
         Warning.contains("parameter of type 'volatile ");
}

/// Turns the lines of \p Log that name a problem into diagnostics.
static void parseLog(StringRef Log, CompileResult &Result) {
  Regex Glslang("^(ERROR|WARNING): ((.+:[0-9]+): )?(.*)$");
  Regex Clang("^(.+): (fatal error|error|warning): (.*)$");
  // What glslang appends to any error.
  Regex Summary(
      "compilation terminated|compilation errors|Missing entry point");
  SmallVector<StringRef> Parts;
  for (StringRef Line : split(Log, '\n')) {
    auto Add = [&](StringRef Severity, StringRef Location, StringRef Message) {
      Result.Diagnostics.push_back({Severity.equals_insensitive("warning")
                                        ? Diagnostic::Warning
                                        : Diagnostic::Error,
                                    Location.str(), Message.trim().str()});
    };
    // The dynamic loader goes on after a preload that it cannot find.
    if ((Result.firstError() && Summary.match(Line)) ||
        Line.starts_with("ERROR: ld.so:"))
      continue;
    if (Glslang.match(Line, &Parts))
      Add(Parts[1], Parts[3], Parts[4]);
    else if (Clang.match(Line, &Parts) &&
             !opencl::isNeedlessPragmaWarning(Parts[3]))
      Add(misusesAtomic(Parts[3]) ? "error" : Parts[2], Parts[1], Parts[3]);
  }
}

/// glslang calls a byte-order mark an unexpected token, and prints half of it.
static void explainByteOrderMarks(CompileResult &Result) {
  for (Diagnostic &D : Result.Diagnostics) {
    StringRef File = D.Location;
    if (!File.consume_back(":1"))
      continue;
    std::string Text = readFile(File);
    if (Mali::dropByteOrderMark(Text).size() != Text.size() ||
        hasUTF16ByteOrderMark(ArrayRef(Text.data(), Text.size()))) {
      D.Message = "glslang cannot read a file with a byte-order mark; save it "
                  "as UTF-8 without one";
      Result.Diagnostics = {D};
      return;
    }
  }
}

/// GLSL's #line may give a number in place of the file's name.
static void nameSourceString(Diagnostic &D, StringRef Path) {
  auto [File, Line] = StringRef(D.Location).rsplit(':');
  if (File.empty() || File == Path || !all_of(File, isDigit))
    return;
  D.Message += (" (in source string " + File + ")").str();
  D.Location = (Path + ":" + Line).str();
}

/// The prerequisites of the one Make rule in \p Rule, whose writer puts a
/// backslash before the characters of \p Escaped.
static std::vector<std::string> parseDependencies(StringRef Rule,
                                                  StringRef Escaped) {
  std::vector<std::string> Paths(1);
  StringRef Rest = Rule.split(": ").second;
  while (!Rest.empty()) {
    if (Rest.consume_front("\\\n") || Rest.consume_front(" ") ||
        Rest.consume_front("\n")) {
      Paths.emplace_back();
      continue;
    }
    if (Rest.starts_with("$$") ||
        (Rest.size() > 1 && Rest[0] == '\\' && Escaped.contains(Rest[1])))
      Rest = Rest.drop_front();
    Paths.back() += Rest.front();
    Rest = Rest.drop_front();
  }
  erase(Paths, "");
  return Paths;
}

/// Runs \p Words, and makes diagnostics of the log. It is an error to fail
/// without one. Standard output goes to \p Printed.
static Error execute(const Command &Words, StringRef Printed, StringRef LogFile,
                     CompileResult &Result) {
  std::optional<sys::ProcessStatistics> Usage;
  std::string Failure;
  int Status = sys::ExecuteAndWait(
      Words.front(), SmallVector<StringRef>(Words.begin(), Words.end()),
      std::nullopt, {StringRef(), Printed, LogFile},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Failure, nullptr, &Usage);
  if (Usage)
    Result.Milliseconds += Usage->TotalTime.count() / 1000.0;

  std::string Log = readFile(LogFile);
  parseLog(Log, Result);
  if (Status != 0 && !Result.firstError())
    return createStringError(sys::path::filename(Words.front()) +
                             " failed: " + StringRef(Failure + Log).trim());
  return Error::success();
}

/// Has glslang preprocess the source, and \p Compile what \p ES makes of that.
static Expected<std::string> runAdapted(es::Adapter &ES, Command Compile,
                                        StringRef Stage,
                                        const CompileOptions &Options,
                                        const Scratch &Files,
                                        CompileResult &Result) {
  Command Preprocess = {Compile.front(), "-E", "-S", Stage.str()}, Sources;
  if (Error E = ES.copySources().moveInto(Sources))
    return std::move(E);
  for (const std::string &Define : Options.Defines)
    Preprocess.push_back("-D" + Define);
  bool IsMacroName = false;
  for (const std::string &Argument : Options.FrontendArguments) {
    bool TakesMacroName = is_contained(
        {"--define-macro", "--D", "--undef-macro", "--U"}, Argument);
    bool Preprocesses =
        std::exchange(IsMacroName, TakesMacroName) || TakesMacroName ||
        is_contained({"-D", "-U", "-I"}, StringRef(Argument).take_front(2));
    (Preprocesses ? Preprocess : Compile).push_back(Argument);
  }
  append_range(Preprocess, Sources);

  size_t First = Result.Diagnostics.size();
  scope_exit Restore([&] {
    for (Diagnostic &D : drop_begin(Result.Diagnostics, First))
      ES.restore(D);
  });
  std::string TextFile = Files.Output + ".text";
  if (Error E = execute(Preprocess, TextFile, Files.Log + ".text", Result))
    return std::move(E);
  if (!Result.firstError()) {
    // The second run repeats the warnings.
    Result.Diagnostics.resize(First);
    Compile.push_back(ES.rewrite(readFile(TextFile), Stage == "frag", Result));
  }
  if (!Result.firstError())
    if (Error E = execute(Compile, Files.Log, Files.Log, Result))
      return std::move(E);
  if (Result.firstError())
    return "";
  return ES.restore(readFile(Files.Output));
}

static Expected<std::string> run(MemoryBufferRef Source, Language Lang,
                                 const CompileOptions &Options,
                                 CompileResult &Result) {
  StringRef Path = Source.getBufferIdentifier();
  if (!sys::fs::is_regular_file(Path))
    return createStringError("GLSL, HLSL and OpenCL C must come from a file");
  SmallString<128> Directory;
  if (Error E = createScratchDirectory(Directory))
    return std::move(E);
  scope_exit Remove([&] { sys::fs::remove_directories(Directory); });
  Scratch Files = {(Directory + "/output").str(), (Directory + "/log").str(),
                   (Directory + "/dependencies").str()};

  Expected<Command> Words =
      Lang == Language::OpenCL
          ? clangCommand(Options, Files)
          : glslangCommand(Path, Lang == Language::HLSL, Options, Files);
  if (!Words)
    return Words.takeError();
  if (Lang == Language::GLSL)
    if (auto ES = es::Adapter::create(Source, Directory, Options))
      return runAdapted(*ES, *Words, getStage(Path, Options), Options, Files,
                        Result);
  std::string Input = (Path.starts_with('-') ? "./" : "") + Path.str();
  // glslang refuses a byte-order mark, so it gets a copy without one.
  StringRef Text = Mali::dropByteOrderMark(Source.getBuffer());
  if (Lang != Language::OpenCL && Text.size() != Source.getBufferSize()) {
    StringRef Folder = sys::path::parent_path(Path);
    Words->push_back("-I" + (Folder.empty() ? "." : Folder.str()));
    Input = (Directory + "/" + sys::path::filename(Path)).str();
    if (Error E = writeFile(Input, Text))
      return std::move(E);
  }
  for (const std::string &Define : Options.Defines)
    Words->push_back("-D" + Define);
  for (const std::string &Include : Options.IncludeDirs)
    Words->push_back("-I" + Include);
  append_range(*Words, Options.FrontendArguments);
  Words->push_back(Input);

  if (Error E = execute(*Words, Files.Log, Files.Log, Result))
    return std::move(E);
  if (Result.firstError() && Lang != Language::OpenCL)
    explainByteOrderMarks(Result);
  for (Diagnostic &D : Result.Diagnostics)
    if (StringRef(D.Location).starts_with(Input + ":"))
      D.Location.replace(0, Input.size(), Path);
  append_range(Result.Includes,
               parseDependencies(readFile(Files.Dependencies),
                                 Lang == Language::OpenCL ? " #" : " #:[]\\"));
  erase(Result.Includes, Input);
  return readFile(Files.Output);
}

std::optional<std::string>
mali::runExternalFrontend(MemoryBufferRef Source, Language Lang,
                          const CompileOptions &Options,
                          CompileResult &Result) {
  std::string Output;
  if (Error E = run(Source, Lang, Options, Result).moveInto(Output))
    Result.addError(std::move(E));
  for (Diagnostic &D : Result.Diagnostics)
    nameSourceString(D, Source.getBufferIdentifier());
  if (Result.firstError())
    return std::nullopt;
  return Output;
}
