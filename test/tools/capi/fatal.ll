; This IR is valid, and makes one of LLVM's own passes call report_fatal_error.

; REQUIRES: static-llvm
; RUN: not mali-example-client mali-g57 %s %t.o 2>&1 | FileCheck %s
; CHECK: fatal.ll: error: LLVM gave up: unsupported GC: unknown

; The same compiler then works as before.
; RUN: not malic %s %examples/kernels/saxpy.cl 2>&1 | FileCheck %s --check-prefixes=CHECK,AFTER
; AFTER: saxpy (compute) on mali-g57

define spir_kernel void @k() gc "unknown" {
  ret void
}
