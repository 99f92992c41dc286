; RUN: llc -march=mali -mcpu=mali-g57 -O2 -verify-machineinstrs -debug-pass=Arguments %s -o /dev/null 2>&1 \
; RUN:   | head -n 1 | tr ' ' '\n' | grep -E '^-(mali|greedy)' | FileCheck %s --match-full-lines

; A change to the order of the passes should be one that somebody meant.

; CHECK:      -mali-shared-uniforms
; CHECK-NEXT: -mali-strip-annotations
; CHECK-NEXT: -mali-lower-convergence
; CHECK-NEXT: -mali-inline
; CHECK-NEXT: -mali-check-intrinsics
; CHECK-NEXT: -mali-limit-values
; CHECK-NEXT: -mali-lower-builtins
; CHECK-NEXT: -mali-robust-access
; CHECK-NEXT: -mali-lower-arguments
; CHECK-NEXT: -mali-lower-cl-images
; CHECK-NEXT: -mali-lower-private-globals
; CHECK-NEXT: -mali-extend-locks
; CHECK-NEXT: -mali-expand-vectors
; CHECK-NEXT: -mali-expand-memory
; CHECK-NEXT: -mali-lower-generic-pointers
; CHECK-NEXT: -mali-lower-globals
; CHECK-NEXT: -mali-lower-stages
; CHECK-NEXT: -mali-record-flush-mode
; CHECK-NEXT: -mali-expand-atomics
; CHECK-NEXT: -mali-expand-intrinsics
; CHECK-NEXT: -mali-expand-math
; CHECK-NEXT: -mali-soften-floats
; CHECK-NEXT: -mali-expand-idiv
; CHECK-NEXT: -mali-expand-fdiv
; CHECK-NEXT: -mali-if-conversion
; CHECK-NEXT: -mali-resolve-pins
; CHECK-NEXT: -mali-reject-unsupported
; CHECK-NEXT: -mali-split-blocks
; CHECK-NEXT: -mali-share-addresses
; CHECK-NEXT: -mali-merge-accesses
; CHECK-NEXT: -mali-isel
; CHECK-NEXT: -mali-fuse-var-tex
; CHECK-NEXT: -mali-message-preload
; CHECK-NEXT: -mali-push-ubo
; CHECK-NEXT: -mali-lower-ubo
; CHECK-NEXT: -mali-fold-operands
; CHECK-NEXT: -mali-legalize-fau
; CHECK-NEXT: -mali-block-order
; CHECK-NEXT: -mali-spill-early
; CHECK-NEXT: -mali-schedule
; CHECK-NEXT: -greedy
; CHECK-NEXT: -mali-lower-spills
; CHECK-NEXT: -mali-late-cleanup
; CHECK-NEXT: -mali-block-order
; CHECK-NEXT: -mali-record-registers
; CHECK-NEXT: -mali-valhall-expand
; CHECK-NEXT: -mali-reuse-weights
; CHECK-NEXT: -mali-valhall-waits
; CHECK-NEXT: -mali-valhall-flow
; CHECK-NEXT: -mali-valhall-last-uses
; CHECK-NEXT: -mali-asm-printer

define spir_kernel void @empty() {
  ret void
}
