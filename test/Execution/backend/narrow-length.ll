; The length of a move is unsigned, however narrow its type.
;
; DEFINE: %{compile} = llc -march=mali -verify-machineinstrs -filetype=obj %s -o %t.o
; DEFINE: %{run} = mali-sim %t.o --global 1 --arg u8[256]:iota --arg u8:200 \
; DEFINE:   | FileCheck %s --match-full-lines
; RUN: %{compile} -mcpu=mali-g57 -O0 && %{run}
; RUN: %{compile} -mcpu=mali-g57 -O2 && %{run}
; RUN: %{compile} -mcpu=mali-g52 -O2 && %{run}

; CHECK: arg0 = 0 0 1 2 {{.*}} 198 199 201 202 {{.*}} 255
define spir_kernel void @k(ptr addrspace(1) %p, i8 %length) {
  %next = getelementptr i8, ptr addrspace(1) %p, i32 1
  call void @llvm.memmove(ptr addrspace(1) %next, ptr addrspace(1) %p, i8 %length, i1 false)
  ret void
}
