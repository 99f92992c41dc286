; Floats are flushed and halves are not, however closely they mix. The half 2^-20 is subnormal: it stays so in a sum
; of halves, when it is widened into a product of floats, and when a float is narrowed to it. The float 1e-40 counts
; as zero in a product and in a comparison.
; RUN: llc -march=mali -mcpu=%core -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --global 1 --arg f32:1e-40,1048576,9 --arg u16:16,0 | FileCheck %s
; CHECK: arg0 = 0 1 0{{$}}
; CHECK: arg1 = 32 16{{$}}
define spir_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %h) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %floats = load <2 x float>, ptr addrspace(1) %p
  %tiny = extractelement <2 x float> %floats, i32 0
  %large = extractelement <2 x float> %floats, i32 1
  %a = load half, ptr addrspace(1) %h
  %scaled = fmul float %tiny, 0x4630000000000000
  %twice = fadd half %a, %a
  %wide = fpext half %a to float
  %one = fmul float %wide, %large
  %small = fmul float %one, 0x3EB0000000000000
  %narrow = fptrunc float %small to half
  %positive = fcmp ogt float %tiny, 0.0
  %flag = uitofp i1 %positive to float
  %f0 = insertelement <3 x float> poison, float %scaled, i32 0
  %f1 = insertelement <3 x float> %f0, float %one, i32 1
  %f2 = insertelement <3 x float> %f1, float %flag, i32 2
  store <3 x float> %f2, ptr addrspace(1) %p
  %h0 = insertelement <2 x half> poison, half %twice, i32 0
  %h1 = insertelement <2 x half> %h0, half %narrow, i32 1
  store <2 x half> %h1, ptr addrspace(1) %h
  ret void
}
