; Removing the empty blocks of a cycle with two entries leaves one that jumps to
; itself, which must stay.
;
; DEFINE: %{compile} = llc -march=mali -verify-machineinstrs -filetype=obj %s -o %t.o
; DEFINE: %{run} = mali-sim %t.o --global 1 --arg u32:7 \
; DEFINE:   | FileCheck %s --match-full-lines
; RUN: %{compile} -mcpu=mali-g57 -O0 && %{run}
; RUN: %{compile} -mcpu=mali-g57 -O2 && %{run}
; RUN: %{compile} -mcpu=mali-g52 -O2 && %{run}

; CHECK: arg0 = 8
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p
  switch i32 %x, label %done [
    i32 0, label %left
    i32 1, label %right
  ]
left:
  br label %right
right:
  br label %left
done:
  store i32 8, ptr addrspace(1) %p
  ret void
}
