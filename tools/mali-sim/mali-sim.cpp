//===-- mali-sim.cpp - Runs Mali machine code -----------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launches.h"
#include "mali/Simulator/Failure.h"
#include "mali/Simulator/Job.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace mali::sim;

static constexpr StringLiteral ToolName = "mali-sim";

static Session makeSession(CommandLine &Options) {
  Session Run;
  MachineOptions &Machine = Run.Options;
  Machine.Seed = Options.number(OPT_seed, Machine.Seed, UINT64_MAX);
  Machine.MaxSteps =
      Options.number(OPT_max_steps, Machine.MaxSteps, UINT64_MAX);
  if (Options.has(OPT_trace))
    Machine.Trace = &errs();
  Machine.Warn = [](StringRef Text) {
    WithColor::warning(errs(), ToolName) << Text << '\n';
  };
  return Run;
}

static Error runJobFile(Shader *Code, CommandLine &Options, Session &Run) {
  StringRef Path = Options.text(OPT_job), Entry = Options.text(OPT_entry);
  if (Error E = Options.finish())
    return E;
  auto File = readFile(Path, MaxJobBytes);
  if (!File)
    return File.takeError();
  Expected<JobResult> Result = runJob((*File)->getBuffer(), Code, Entry, Run);
  if (!Result)
    return createFileError(Path, Result.takeError());
  outs() << json::Value(std::move(Result->Output)) << '\n';
  Error Failures = Error::success();
  for (const std::string &Text : Result->Failures)
    Failures = joinErrors(std::move(Failures), createStringError(Text));
  return Failures;
}

static Error runTool(CommandLine &Options) {
  if (Error E = Options.status())
    return E;
  if (Options.has(OPT_help)) {
    CommandLine::printHelp(outs());
    return Error::success();
  }
  if (Options.has(OPT_version)) {
    outs() << ToolName << " " MALI_VERSION "\n";
    return Error::success();
  }

  std::vector<StringRef> Paths = Options.all(OPT_INPUT);
  bool IsJob = Options.has(OPT_job);
  bool Validate = !IsJob && Options.has(OPT_validate);
  if (Paths.empty() && !IsJob)
    return make_error<UsageError>("no object is given; see --help");
  if (Paths.size() > (IsJob ? 1 : 2) && !Validate)
    return make_error<UsageError>("too many objects are given");
  Session Run = makeSession(Options);
  GivenValues Given = IsJob ? GivenValues() : GivenValues(Options);
  if (Error E = Options.status())
    return E;

  std::vector<Shader> Objects;
  for (StringRef Path : Paths) {
    Shader &Code = Objects.emplace_back();
    if (Error E = loadObject(Path, Options, Given).moveInto(Code))
      return E;
    if (Error E = Validate ? validate(Code, Run) : Error::success())
      return createFileError(Path, std::move(E));
  }
  if (Validate)
    return Options.finish();
  if (IsJob)
    return runJobFile(Objects.empty() ? nullptr : Objects.data(), Options, Run);

  bool PrintStatistics = Options.has(OPT_stats);
  if (Error E = launch(Objects, Options, Given, Run))
    return E;
  if (PrintStatistics)
    outs() << "executed = " << Run.Executed << '\n';
  return Error::success();
}

int main(int Count, const char **Arguments) {
  InitLLVM Initialize(Count, Arguments);
  mali::ignoreFileSizeSignal();
  CommandLine Options(ArrayRef(Arguments, Count).drop_front());
  int Status = 0;
  Error Failures = runTool(Options);
  Failures = joinErrors(std::move(Failures), mali::finishStandardOutput());
  handleAllErrors(std::move(Failures), [&](const ErrorInfoBase &E) {
    WithColor::error(errs(), ToolName) << E.message() << '\n';
    Status = E.isA<UsageError>() ? 2 : 1;
  });
  return Status;
}
