; Expansions that loop: a power for each lane, and a loop over emulated lanes.
;
; DEFINE: %{compile} = llc -march=mali -verify-machineinstrs -filetype=obj %s -o %t.o
; DEFINE: %{run} = mali-sim %t.o --global 1 --arg f32:2,3 --arg i32:-2,3 --arg f64:1,-2,10 \
; DEFINE:   | FileCheck %s --match-full-lines
; RUN: %{compile} -mcpu=mali-g57 -O0 && %{run}
; RUN: %{compile} -mcpu=mali-g57 -O2 && %{run}
; RUN: %{compile} -mcpu=mali-g52 -O2 && %{run}

define spir_kernel void @k(ptr addrspace(1) %floats, ptr addrspace(1) %counts,
                           ptr addrspace(1) %doubles) {
; CHECK: arg0 = 0.25 27
  %bases = load <2 x float>, ptr addrspace(1) %floats
  %exponents = load <2 x i32>, ptr addrspace(1) %counts
  %powers = call <2 x float> @llvm.powi(<2 x float> %bases, <2 x i32> %exponents)
  store <2 x float> %powers, ptr addrspace(1) %floats

; CHECK: arg2 = 2 0.25 1024
  %x = load <3 x double>, ptr addrspace(1) %doubles, align 8
  %y = call <3 x double> @llvm.exp2(<3 x double> %x)
  store <3 x double> %y, ptr addrspace(1) %doubles, align 8
  ret void
}
