; RUN: llc -march=mali -mcpu=mali-g57 -verify-machineinstrs < %s | FileCheck %s --check-prefix=VALHALL
; RUN: llc -march=mali -mcpu=mali-g52 -verify-machineinstrs < %s | FileCheck %s --check-prefix=BIFROST

; The texel arrives where the blend wants it.
define void @textured() "mali-stage"="fragment" {
  %uv = call <4 x float> @llvm.mali.load.varying.v4f32(i32 0, i32 0, i32 0)
  %texel = call <4 x float> @llvm.mali.sample.v4f32(i32 1, i32 u0x4000001, i32 u0x3000001, <4 x float> %uv, float poison, <3 x i32> zeroinitializer)
  call void @llvm.mali.store.color.v4f32(i32 0, i32 0, i32 0, <4 x float> %texel)
  ret void
}

; Two reads are one message, of z and w only where the ISA allows, in halves.
define void @narrow_varying() "mali-stage"="fragment" {
  %whole = call <4 x float> @llvm.mali.load.varying.v4f32(i32 2, i32 0, i32 0)
  %w = call float @llvm.mali.load.varying.f32(i32 2, i32 3, i32 0)
  %z = extractelement <4 x float> %whole, i32 2
  %z.half = fptrunc float %z to half
  %w.half = fptrunc float %w to half
  %product = fmul half %z.half, %w.half
  %wide = fpext half %product to float
  call void @llvm.mali.store.color.f32(i32 0, i32 0, i32 0, float %wide)
  ret void
}

; The branch and the comparison both become the discard.
define void @alpha_test() "mali-stage"="fragment" {
  %color = call <4 x float> @llvm.mali.load.varying.v4f32(i32 0, i32 0, i32 0)
  %alpha = extractelement <4 x float> %color, i32 3
  %clear = fcmp olt float %alpha, 0.5
  br i1 %clear, label %drop, label %keep
drop:
  call void @llvm.mali.terminate()
  unreachable
keep:
  call void @llvm.mali.store.color.v4f32(i32 0, i32 0, i32 0, <4 x float> %color)
  ret void
}

; The first sample feeds a computed level, so only the second may skip helpers.
define void @dependent_read() "mali-stage"="fragment" {
  %uv = call <4 x float> @llvm.mali.load.varying.v4f32(i32 0, i32 0, i32 0)
  %first = call <4 x float> @llvm.mali.sample.v4f32(i32 1, i32 u0x4000000, i32 u0x3000000, <4 x float> %uv, float poison, <3 x i32> zeroinitializer)
  %yw = shufflevector <4 x float> %first, <4 x float> poison, <4 x i32> <i32 1, i32 3, i32 poison, i32 poison>
  %second = call <4 x float> @llvm.mali.sample.v4f32(i32 1, i32 u0x4000001, i32 u0x3000001, <4 x float> %yw, float poison, <3 x i32> <i32 -1, i32 2, i32 0>)
  call void @llvm.mali.store.color.v4f32(i32 0, i32 0, i32 0, <4 x float> %second)
  ret void
}

define void @no_outputs() "mali-stage"="fragment" {
  ret void
}

declare float @llvm.mali.load.varying.f32(i32, i32, i32)
declare <4 x float> @llvm.mali.load.varying.v4f32(i32, i32, i32)
declare <4 x float> @llvm.mali.sample.v4f32(i32, i32, i32, <4 x float>, float, <3 x i32>)
declare void @llvm.mali.store.color.f32(i32, i32, i32, float)
declare void @llvm.mali.store.color.v4f32(i32, i32, i32, <4 x float>)
declare void @llvm.mali.terminate()
