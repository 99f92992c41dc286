; RUN: llc -march=mali -mcpu=mali-g57 -verify-machineinstrs %s -o - | FileCheck %s --implicit-check-not=MOV
; RUN: llc -march=mali -mcpu=mali-g52 -verify-machineinstrs %s -o - | FileCheck %s --implicit-check-not=MOV

; The split after the load and the collect before the store cost nothing.

; CHECK: LOAD.i128
; CHECK-COUNT-4: FMA.f32
; CHECK: STORE.i128
define spir_kernel void @scale(ptr addrspace(1) %out, ptr addrspace(1) %in, float %s) {
  %i = call i64 @_Z13get_global_idj(i32 0)
  %from = getelementptr <4 x float>, ptr addrspace(1) %in, i64 %i
  %x = load <4 x float>, ptr addrspace(1) %from
  %one = insertelement <4 x float> poison, float %s, i32 0
  %all = shufflevector <4 x float> %one, <4 x float> poison, <4 x i32> zeroinitializer
  %y = fmul <4 x float> %x, %all
  %to = getelementptr <4 x float>, ptr addrspace(1) %out, i64 %i
  store <4 x float> %y, ptr addrspace(1) %to
  ret void
}

declare i64 @_Z13get_global_idj(i32)
