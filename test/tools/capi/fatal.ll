; The verifier accepts this malformed coroutine, which makes one of LLVM's own
; passes call report_fatal_error.

; REQUIRES: static-llvm
; RUN: not mali-example-client mali-g57 %s %t.o 2>&1 | FileCheck %s
; CHECK: fatal.ll: error: LLVM gave up: coroutine should have exactly one defining @llvm.coro.begin

; The same compiler then works as before.
; RUN: not malic %s %examples/kernels/saxpy.cl 2>&1 | FileCheck %s --check-prefixes=CHECK,AFTER
; AFTER: saxpy (compute) on mali-g57

define spir_kernel void @k() presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %first = call ptr @llvm.coro.begin(token %id, ptr null)
  %second = call ptr @llvm.coro.begin(token %id, ptr null)
  ret void
}
