; A denormal mode that flushes inputs holds for floats although the kernel also keeps subnormal halves. 1e-40 counts
; as 0, and so does its product with 2^100.
; RUN: llc -march=mali -mcpu=%core -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --global 1 --arg f32:1e-40 --arg f16:1 | FileCheck %s
; CHECK: arg0 = 0{{$}}
; CHECK: arg1 = 2{{$}}
define spir_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %h) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %x = load float, ptr addrspace(1) %p
  %y = fmul float %x, 0x4630000000000000
  store float %y, ptr addrspace(1) %p
  %a = load half, ptr addrspace(1) %h
  %b = fadd half %a, %a
  store half %b, ptr addrspace(1) %h
  ret void
}
