//===-- Batch.cpp - Compiles many inputs ----------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Batch.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/thread.h"
#include <atomic>
#include <mutex>

using namespace llvm;
using namespace mali;

static Error addReport(Job &J, Language Lang, MemoryBufferRef Source,
                       const BatchOptions &Options, Compiler &C) {
  if (Lang == Language::MachineCode)
    return Report::fromMachineCode(Source.getBuffer(), Options.Config.Core)
        .moveInto(J.Figures);
  if (Lang == Language::Object)
    return Report::fromObject(Source).moveInto(J.Figures);

  CompileResult Again;
  const CompileResult *Object = &J.Result;
  if (Options.Compile.Output != OutputKind::Object) {
    CompileOptions ToObject = Options.Compile;
    ToObject.Output = OutputKind::Object;
    Again = C.compile(Source, Lang, ToObject);
    if (const Diagnostic *Problem = Again.firstError())
      return createStringError(Problem->Message);
    Object = &Again;
  }
  return Report::fromObject(MemoryBufferRef(Object->Output, J.Input))
      .moveInto(J.Figures);
}

static Error runJob(Job &J, const BatchOptions &Options, Compiler &C) {
  auto File = MemoryBuffer::getFileOrSTDIN(J.Input);
  if (!File)
    return errorCodeToError(File.getError());
  MemoryBufferRef Source = **File;
  Expected<Language> Lang =
      Options.Lang ? *Options.Lang : detectLanguage(Source);
  if (!Lang)
    return Lang.takeError();

  bool IsCompiled = *Lang == Language::Object || *Lang == Language::MachineCode;
  if (!IsCompiled || Options.WantsOutput)
    J.Result = C.compile(Source, *Lang, Options.Compile);
  if (!Options.WantsReport || J.Result.firstError())
    return Error::success();
  return addReport(J, *Lang, Source, Options, C);
}

namespace {

class Batch {
public:
  Batch(MutableArrayRef<Job> Jobs, const BatchOptions &Options)
      : Jobs(Jobs), Options(Options),
        ShowsProgress(Jobs.size() > 1 &&
                      sys::Process::StandardErrIsDisplayed()) {}

  void work(std::unique_ptr<Compiler> C) {
    for (size_t Index = Next++; Index < Jobs.size(); Index = Next++) {
      if (!C)
        C = cantFail(Compiler::create(Options.Config));
      Job &J = Jobs[Index];
      // A fault of ours on one input must not lose the results of the rest.
      CrashRecoveryContext Recovery;
      Recovery.DumpStackAndCleanupOnFailure = Jobs.size() == 1;
      bool Survived = Recovery.RunSafely([&] {
        if (Error E = runJob(J, Options, *C))
          J.Result.addError(std::move(E));
      });
      if (!Survived) {
        J.Result.addError(createStringError(
            "internal compiler error; please report it with this input"));
        BuryPointer(C.release());
      }
      if (!Options.WantsOutput)
        J.Result.Output = std::string();
      showProgress();
    }
  }

private:
  void showProgress() {
    if (!ShowsProgress)
      return;
    std::lock_guard<std::mutex> Lock(ProgressMutex);
    errs() << "\r\x1b[K";
    if (++Done != Jobs.size())
      errs() << "Compiled " << Done << " of " << Jobs.size();
  }

  MutableArrayRef<Job> Jobs;
  const BatchOptions &Options;
  const bool ShowsProgress;
  std::atomic<size_t> Next = 0;
  std::mutex ProgressMutex;
  size_t Done = 0;
};

} // namespace

void mali::runBatch(MutableArrayRef<Job> Jobs, const BatchOptions &Options,
                    std::unique_ptr<Compiler> First) {
  recoverFromFatalErrors();
  CrashRecoveryContext::Enable();
  Batch Work(Jobs, Options);
  std::vector<llvm::thread> Threads;
  for (size_t I = 1; I < std::min<size_t>(Options.Threads, Jobs.size()); ++I)
    Threads.emplace_back([&] { Work.work(nullptr); });
  Work.work(std::move(First));
  for (llvm::thread &Thread : Threads)
    Thread.join();
}
