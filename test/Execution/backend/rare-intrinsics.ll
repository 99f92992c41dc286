; The values are worked out from LangRef.
;
; DEFINE: %{compile} = llc -march=mali -verify-machineinstrs -filetype=obj %s -o %t.o
; DEFINE: %{run} = mali-sim %t.o --global 1 --arg i32:1,2,3,4,5,6,7,8 --arg u8:0,1,0,1 --arg i32:3 \
; DEFINE:   | FileCheck %s --match-full-lines
; RUN: %{compile} -mcpu=mali-g57 -O0 && %{run}
; RUN: %{compile} -mcpu=mali-g57 -O2 && %{run}
; RUN: %{compile} -mcpu=mali-g52 -O2 && %{run}

@format = addrspace(2) constant [8 x i8] c"%v4hld\0A\00"
declare i32 @printf(ptr addrspace(2), ...)

define void @show(<4 x i32> %lanes) {
  call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, <4 x i32> %lanes)
  ret void
}

define void @show.scalar(i32 %x) {
  %lanes = insertelement <4 x i32> zeroinitializer, i32 %x, i32 0
  call void @show(<4 x i32> %lanes)
  ret void
}

define void @show.mask(<4 x i1> %mask) {
  %lanes = zext <4 x i1> %mask to <4 x i32>
  call void @show(<4 x i32> %lanes)
  ret void
}

define void @show.three(<4 x i32> %lanes) {
  %three = insertelement <4 x i32> %lanes, i32 0, i32 3
  call void @show(<4 x i32> %three)
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %flags, i32 %three) {
  %copy = alloca <8 x i32>
  %all = load <8 x i32>, ptr addrspace(1) %p, align 4
  %a = call <4 x i32> @llvm.vector.extract(<8 x i32> %all, i64 0)
  %b = call <4 x i32> @llvm.vector.extract(<8 x i32> %all, i64 4)
  %bytes = load <4 x i8>, ptr addrspace(1) %flags
  %odd = icmp ne <4 x i8> %bytes, zeroinitializer

; CHECK:      2,3,4,5
; CHECK-NEXT: 4,5,6,7
  %left = call <4 x i32> @llvm.vector.splice.left(<4 x i32> %a, <4 x i32> %b, i32 1)
  call void @show(<4 x i32> %left)
  %right = call <4 x i32> @llvm.vector.splice.right(<4 x i32> %a, <4 x i32> %b, i32 1)
  call void @show(<4 x i32> %right)

; CHECK-NEXT: 6,3,3,7
; CHECK-NEXT: 2,3,4,5
  %woven = call <12 x i32> @llvm.vector.interleave3(<4 x i32> %a, <4 x i32> %b, <4 x i32> %left)
  %middle = call <4 x i32> @llvm.vector.extract(<12 x i32> %woven, i64 4)
  call void @show(<4 x i32> %middle)
  %parts = call {<4 x i32>, <4 x i32>, <4 x i32>} @llvm.vector.deinterleave3(<12 x i32> %woven)
  %third = extractvalue {<4 x i32>, <4 x i32>, <4 x i32>} %parts, 2
  call void @show(<4 x i32> %third)

; CHECK-NEXT: 2,4,7,8
  %packed = call <4 x i32> @llvm.experimental.vector.compress(<4 x i32> %a, <4 x i1> %odd, <4 x i32> %b)
  call void @show(<4 x i32> %packed)

; CHECK-NEXT: 1,0,0,0
; CHECK-NEXT: 8,0,0,0
; CHECK-NEXT: 0,0,0,1
  %zeros = call i32 @llvm.experimental.cttz.elts(<4 x i1> %odd, i1 false)
  call void @show.scalar(i32 %zeros)
  %last = call i32 @llvm.experimental.vector.extract.last.active(<4 x i32> %b, <4 x i1> %odd, i32 -1)
  call void @show.scalar(i32 %last)
  %found = call <4 x i1> @llvm.experimental.vector.match(<4 x i32> %a, <2 x i32> <i32 4, i32 3>, <4 x i1> %odd)
  call void @show.mask(<4 x i1> %found)

; CHECK-NEXT: 46,0,0,0
  %sums = call <4 x i32> @llvm.vector.partial.reduce.add(<4 x i32> %a, <8 x i32> %all)
  %sum = call i32 @llvm.vector.reduce.add(<4 x i32> %sums)
  call void @show.scalar(i32 %sum)

; CHECK-NEXT: 1,1,1,0
; CHECK-NEXT: 1,1,1,1
; CHECK-NEXT: 1,1,1,0
  %near = inttoptr i64 256 to ptr
  %far = getelementptr i32, ptr %near, i32 %three
  %war = call <4 x i1> @llvm.loop.dependence.war.mask(ptr %near, ptr %far, i64 4)
  call void @show.mask(<4 x i1> %war)
  %back = call <4 x i1> @llvm.loop.dependence.war.mask(ptr %far, ptr %near, i64 4)
  call void @show.mask(<4 x i1> %back)
  %raw = call <4 x i1> @llvm.loop.dependence.raw.mask(ptr %far, ptr %near, i64 4)
  call void @show.mask(<4 x i1> %raw)

; CHECK-NEXT: 2,0,0,0
; CHECK-NEXT: 3,2,1,0
; CHECK-NEXT: 3,5,6,7
; CHECK-NEXT: 3,0,0,0
  %length = call i32 @llvm.experimental.get.vector.length(i32 %three, i32 2, i1 false)
  call void @show.scalar(i32 %length)
  %reversed = call <4 x i32> @llvm.experimental.vp.reverse(<4 x i32> %a, <4 x i1> splat (i1 true), i32 %three)
  call void @show.three(<4 x i32> %reversed)
  %spliced = call <4 x i32> @llvm.experimental.vp.splice(<4 x i32> %a, <4 x i32> %b, i32 -1, <4 x i1> splat (i1 true), i32 %three, i32 4)
  call void @show(<4 x i32> %spliced)
  %none = call i32 @llvm.vp.cttz.elts(<4 x i32> <i32 9, i32 0, i32 9, i32 0>, i1 false, <4 x i1> %odd, i32 %three)
  call void @show.scalar(i32 %none)

; CHECK-NEXT: 1,4,7,0
; CHECK-NEXT: 1,0,0,0
; CHECK-NEXT: 1,1,2,0
  %strided = call <4 x i32> @llvm.experimental.vp.strided.load(ptr addrspace(1) %p, i32 12, <4 x i1> splat (i1 true), i32 %three)
  call void @show.three(<4 x i32> %strided)
  %safe = call {<4 x i32>, i32} @llvm.vp.load.ff(ptr addrspace(1) %p, <4 x i1> splat (i1 true), i32 %three)
  %read = extractvalue {<4 x i32>, i32} %safe, 0
  %head = extractelement <4 x i32> %read, i32 0
  call void @show.scalar(i32 %head)
  %floats = sitofp <4 x i32> %a to <4 x float>
  %halved = fmul <4 x float> %floats, splat (float 0.5)
  %ceiling = call <4 x float> @llvm.vp.ceil(<4 x float> %halved, <4 x i1> splat (i1 true), i32 %three)
  %whole = call <4 x i32> @llvm.vp.lrint(<4 x float> %ceiling, <4 x i1> splat (i1 true), i32 %three)
  call void @show.three(<4 x i32> %whole)

; CHECK-NEXT: 1,3,5,7
; CHECK-NEXT: 50,60,114,140
; CHECK-NEXT: 1,2,4,5
; CHECK-NEXT: 5,6,3,7
  %turned = call <8 x i32> @llvm.matrix.transpose(<8 x i32> %all, i32 2, i32 4)
  %row = call <4 x i32> @llvm.vector.extract(<8 x i32> %turned, i64 0)
  call void @show(<4 x i32> %row)
  %product = call <4 x i32> @llvm.matrix.multiply(<8 x i32> %all, <8 x i32> %all, i32 2, i32 4, i32 2)
  call void @show(<4 x i32> %product)
  store <8 x i32> %all, ptr %copy
  %corner = call <4 x i32> @llvm.matrix.column.major.load(ptr %copy, i32 %three, i1 false, i32 2, i32 2)
  call void @show(<4 x i32> %corner)
  call void @llvm.matrix.column.major.store(<4 x i32> %b, ptr %copy, i32 %three, i1 false, i32 2, i32 2)
  %patched = load <4 x i32>, ptr %copy
  call void @show(<4 x i32> %patched)

; CHECK-NEXT: 5,12,9,32
; CHECK-NEXT: 0,1,0,2
; CHECK-NEXT: 16896,0,0,0
; CHECK-NEXT: 3,0,0,0
  %carryless = call <4 x i32> @llvm.clmul(<4 x i32> %a, <4 x i32> %b)
  call void @show(<4 x i32> %carryless)
  %shorts = trunc <4 x i32> %a to <4 x i16>
  %trailing = call <4 x i16> @llvm.cttz(<4 x i16> %shorts, i1 false)
  %counts = zext <4 x i16> %trailing to <4 x i32>
  call void @show(<4 x i32> %counts)
  %float = sitofp i32 %three to float
  %half = call i16 @llvm.convert.to.fp16(float %float)
  %bits = zext i16 %half to i32
  call void @show.scalar(i32 %bits)
  %again = call float @llvm.convert.from.fp16(i16 %half)
  %integer = fptosi float %again to i32
  call void @show.scalar(i32 %integer)

; Both odd lanes name the first bucket.
; CHECK-NEXT: arg0 = 7 2 3 4 5 6 4 8
  %buckets = getelementptr i32, ptr addrspace(1) %p, <4 x i32> <i32 7, i32 0, i32 7, i32 0>
  call void @llvm.experimental.vector.histogram.add(<4 x ptr addrspace(1)> %buckets, i32 %three, <4 x i1> %odd)
  %onward = getelementptr i32, ptr addrspace(1) %p, i32 3
  call void @llvm.experimental.vp.strided.store(<4 x i32> splat (i32 4), ptr addrspace(1) %onward, i32 12, <4 x i1> splat (i1 true), i32 2)
  ret void
}
