; Operands that are wider than selection takes them.
;
; DEFINE: %{compile} = llc -march=mali -verify-machineinstrs -filetype=obj %s -o %t.o
; DEFINE: %{run} = mali-sim %t.o --global 1 --arg x64:0xffffffffffffffff,3,0x100000001,0x8000000000000000 --arg x64[4] --arg u8[2] --arg f32:1.5,1.5,1.5 --print arg1 --print arg2 --print arg3 \
; DEFINE:   | FileCheck %s --match-full-lines
; RUN: %{compile} -mcpu=mali-g57 -O0 && %{run}
; RUN: %{compile} -mcpu=mali-g57 -O2 && %{run}
; RUN: %{compile} -mcpu=mali-g52 -O2 && %{run}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %product,
                           ptr addrspace(1) %overflows, ptr addrspace(1) %floats) {
  %narrow = load i256, ptr addrspace(1) %in
  %x = sext i256 %narrow to i1024

; The second quarter of the square, by Python's integers.
; CHECK: arg1 = 0x0000000200000002 0xfffffffffffffffd 0xfffffffefffffffe 0x3fffffffffffffff
  %square = mul i1024 %x, %x
  %high = lshr i1024 %square, 256
  %quarter = trunc i1024 %high to i256
  store i256 %quarter, ptr addrspace(1) %product

; CHECK: arg2 = 0 1
  %signed = call {i1024, i1} @llvm.smul.with.overflow(i1024 %x, i1024 %x)
  %unsigned = call {i1024, i1} @llvm.umul.with.overflow(i1024 %x, i1024 %x)
  %first = extractvalue {i1024, i1} %signed, 1
  %second = extractvalue {i1024, i1} %unsigned, 1
  %one = insertelement <2 x i1> poison, i1 %first, i32 0
  %both = insertelement <2 x i1> %one, i1 %second, i32 1
  %bytes = zext <2 x i1> %both to <2 x i8>
  store <2 x i8> %bytes, ptr addrspace(1) %overflows

; CHECK: arg3 = 0.75 12 inf
  %bases = load <3 x float>, ptr addrspace(1) %floats
  %exponents = load <3 x i64>, ptr addrspace(1) %in
  %scaled = call <3 x float> @llvm.ldexp(<3 x float> %bases, <3 x i64> %exponents)
  store <3 x float> %scaled, ptr addrspace(1) %floats
  ret void
}
