; A fragment shader calls a blend shader with two colours, and goes on to a
; second target when that returns.
; RUN: split-file %s %t
; DEFINE: %{core} =
; DEFINE: %{run} = \
; DEFINE:   llc -march=mali -mcpu=%{core} -verify-machineinstrs -filetype=obj %t/fragment.ll -o %t/fragment.o && \
; DEFINE:   llc -march=mali -mcpu=%{core} -verify-machineinstrs -filetype=obj %t/blend.ll -o %t/blend.o && \
; DEFINE:   mali-sim %t/fragment.o --size 1,1 --varying 0=f32:1,2,3,4 --clear 0=f32:10,20,30,40 \
; DEFINE:     --blend-shader 0=%t/blend.o | FileCheck %s
; REDEFINE: %{core} = mali-g72
; RUN: %{run}
; REDEFINE: %{core} = mali-g52
; RUN: %{run}
; REDEFINE: %{core} = mali-g57
; RUN: %{run}

; CHECK: target0[0,0] = 21 82 183 324{{$}}
; CHECK: target1[0,0] = 1 4 9 16{{$}}

;--- fragment.ll
define void @main() "mali-stage"="fragment" {
  %v = call <4 x float> @llvm.mali.load.varying.v4f32(i32 0, i32 0, i32 0)
  %twice = fadd <4 x float> %v, %v
  %square = fmul <4 x float> %v, %v
  call void @llvm.mali.store.color.v4f32(i32 0, i32 0, i32 0, <4 x float> %v)
  call void @llvm.mali.store.color.v4f32(i32 0, i32 0, i32 2, <4 x float> %twice)
  call void @llvm.mali.store.color.v4f32(i32 1, i32 0, i32 0, <4 x float> %square)
  ret void
}

declare <4 x float> @llvm.mali.load.varying.v4f32(i32, i32, i32)
declare void @llvm.mali.store.color.v4f32(i32, i32, i32, <4 x float>)

;--- blend.ll
define void @main() "mali-stage"="blend" {
  %first = call <4 x float> @llvm.mali.blend.input.v4f32(i32 0)
  %second = call <4 x float> @llvm.mali.blend.input.v4f32(i32 1)
  %old = call <4 x float> @llvm.mali.blend.load.v4f32(i32 0, i32 u0x10bf000, i32 0)
  %new = call <4 x float> @llvm.fma(<4 x float> %old, <4 x float> %second, <4 x float> %first)
  call void @llvm.mali.blend.store.v4f32(i32 0, i32 u0x10bf000, i32 0, <4 x float> %new)
  ret void
}

declare <4 x float> @llvm.mali.blend.input.v4f32(i32)
declare <4 x float> @llvm.mali.blend.load.v4f32(i32, i32, i32)
declare void @llvm.mali.blend.store.v4f32(i32, i32, i32, <4 x float>)
