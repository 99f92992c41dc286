; A remainder expands to a loop, which must end for a lane that is poison.
;
; DEFINE: %{compile} = llc -march=mali -verify-machineinstrs -filetype=obj %s -o %t.o
; DEFINE: %{run} = mali-sim %t.o --global 1 --max-steps 2000 --arg f32:7.5,2 | FileCheck %s
; RUN: %{compile} -mcpu=mali-g57 -O0 && %{run}
; RUN: %{compile} -mcpu=mali-g57 -O2 && %{run}
; RUN: %{compile} -mcpu=mali-g52 -O2 && %{run}

; CHECK: arg0 = 1.5 2
define spir_kernel void @k(ptr addrspace(1) %p) {
  %v = load <2 x float>, ptr addrspace(1) %p
  %a = shufflevector <2 x float> %v, <2 x float> poison, <2 x i32> <i32 poison, i32 0>
  %r = frem <2 x float> %a, %v
  %x = extractelement <2 x float> %r, i32 1
  store float %x, ptr addrspace(1) %p
  ret void
}
