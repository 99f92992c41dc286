; The copy becomes a loop in the entry block, ahead of an alloca. Both uses of a
; frozen poison see one value.
;
; RUN: llc -march=mali -O0 -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --global 1 --arg u32:1,2,3,4 --arg u32:8 2>&1 | FileCheck %s

; CHECK-NOT: warning
; CHECK: arg0 = 1 2 1 0
define spir_kernel void @k(ptr addrspace(1) %p, i32 %size) {
  %half = getelementptr i32, ptr addrspace(1) %p, i32 2
  call void @llvm.memmove(ptr addrspace(1) %half, ptr addrspace(1) %p, i32 %size, i1 false)
  %slot = alloca i32
  %any = freeze i32 poison
  store volatile i32 %any, ptr %slot
  %same = load volatile i32, ptr %slot
  %zero = sub i32 %same, %any
  %last = getelementptr i32, ptr addrspace(1) %p, i32 3
  store i32 %zero, ptr addrspace(1) %last
  ret void
}
