; A comparison of halves combines with its third source lane by lane, so that
; source must be a boolean and not just a word that is tested against zero.

; RUN: llc -march=mali -mcpu=mali-g57 -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --arg i32[3] --arg u32:0x10000 --arg f16:1 --arg f32:-3 | FileCheck %s
; RUN: llc -march=mali -mcpu=mali-g52 -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --arg i32[3] --arg u32:0x10000 --arg f16:1 --arg f32:-3 | FileCheck %s

; CHECK: arg0 = -1 -1 2

define spir_kernel void @mixed(ptr addrspace(1) %out, i32 %word, half %h, float %f) {
  %nonzero = icmp ne i32 %word, 0
  %positive = fcmp ogt half %h, 0.0
  %both = and i1 %nonzero, %positive
  %first = sext i1 %both to i32
  store volatile i32 %first, ptr addrspace(1) %out

  %above = fcmp ugt float %f, 2.0
  %below = fcmp ult float %f, -2.0
  %either = or i1 %above, %below
  %second = sext i1 %either to i32
  %p1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store volatile i32 %second, ptr addrspace(1) %p1

  ; On Bifrost, a negated source of FREXPE would negate the exponent.
  %negated = fneg float %f
  %parts = call { float, i32 } @llvm.frexp(float %negated)
  %third = extractvalue { float, i32 } %parts, 1
  %p2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store volatile i32 %third, ptr addrspace(1) %p2
  ret void
}
