; Vectors whose lanes are not whole bytes are packed in memory.
;
; DEFINE: %{compile} = llc -march=mali -verify-machineinstrs -filetype=obj %s -o %t.o
; DEFINE: %{run} = mali-sim %t.o --global 1 --arg x32:0xfffc41,0,0xa5,0 | FileCheck %s
; RUN: %{compile} -mcpu=mali-g57 -O0 && %{run}
; RUN: %{compile} -mcpu=mali-g57 -O2 && %{run}
; RUN: %{compile} -mcpu=mali-g52 -O2 && %{run}

; The lanes (1, 2, 31, 31) become (2, 4, 2, 3). The booleans are reversed
; after the top one is cleared.
; CHECK: arg0 = {{(0x)?0*}}fffc41 {{(0x)?0*}}18882 {{(0x)?0*}}a5 {{(0x)?0*}}a4{{$}}
define spir_kernel void @k(ptr addrspace(1) %p) {
  %lanes = load <4 x i5>, ptr addrspace(1) %p
  %sums = add <4 x i5> %lanes, <i5 1, i5 2, i5 3, i5 4>
  %second = getelementptr i32, ptr addrspace(1) %p, i32 1
  store <4 x i5> %sums, ptr addrspace(1) %second

  %third = getelementptr i32, ptr addrspace(1) %p, i32 2
  %flags = load <8 x i1>, ptr addrspace(1) %third
  %cleared = insertelement <8 x i1> %flags, i1 false, i32 7
  %reversed = shufflevector <8 x i1> %cleared, <8 x i1> poison,
      <8 x i32> <i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %fourth = getelementptr i32, ptr addrspace(1) %p, i32 3
  store <8 x i1> %reversed, ptr addrspace(1) %fourth
  ret void
}
