//===-- FatalErrors.cpp - Surviving LLVM's fatal errors -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The backend diagnoses what it cannot compile, but some valid IR makes LLVM's
// own passes end the process. CrashRecoveryContext would catch that only by
// taking the host's signal handlers.
//
//===----------------------------------------------------------------------===//

#include "FatalErrors.h"
#include "mali/Compiler/Compiler.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/SaveAndRestore.h"
#include <csetjmp>
#include <mutex>

using namespace llvm;

static thread_local std::jmp_buf *Escape = nullptr;
static thread_local std::string Reason;

static void onFatalError(void *, const char *Message, bool) {
  if (!Escape) {
    errs() << "LLVM ERROR: " << Message << '\n';
    return;
  }
  Reason = Message;
  std::longjmp(*Escape, 1);
}

void mali::recoverFromFatalErrors() {
  static std::once_flag Once;
  std::call_once(Once, [] { install_fatal_error_handler(onFatalError); });
}

Error mali::catchFatalError(function_ref<void()> Work) {
  std::jmp_buf Here;
  SaveAndRestore Scope(Escape, &Here);
  const void *StackTrace = SavePrettyStackState();
  if (setjmp(Here) == 0) {
    Work();
    return Error::success();
  }
  RestorePrettyStackState(StackTrace);
  return createStringError("LLVM gave up: " + Reason);
}
