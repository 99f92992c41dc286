; A half does not narrow the float that shares its location, and a varying that
; serves only as an operand which the lowering ignores does no harm.
; RUN: %shade --size 1,1 --varying 0=f32:100000.5 --varying 1=i32:0 | FileCheck %s
; CHECK: target0[0,0] = 100000.5 0.5{{$}}

define void @main() "mali-stage"="fragment" {
  %sample = call i32 @llvm.mali.load.varying.i32(i32 1, i32 0, i32 3)
  %flat = call float @llvm.mali.load.varying.at.sample.f32(i32 0, i32 0, i32 3, i32 %sample)
  call void @llvm.mali.store.color.f32(i32 0, i32 0, i32 0, float %flat)
  call void @llvm.mali.store.color.f16(i32 0, i32 1, i32 0, half 0.5)
  ret void
}

declare float @llvm.mali.load.varying.at.sample.f32(i32, i32, i32, i32)
declare i32 @llvm.mali.load.varying.i32(i32, i32, i32)
declare void @llvm.mali.store.color.f16(i32, i32, i32, half)
declare void @llvm.mali.store.color.f32(i32, i32, i32, float)
