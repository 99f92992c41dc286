; The low word of the constant is zero, like the shift's third source, but the
; slot that holds it cannot stand for that 64-bit zero.
;
; RUN: llc -march=mali -mcpu=mali-g57 -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --global 1 --arg u64:1 | FileCheck %s

; CHECK: arg0 = 4398046511104
define spir_kernel void @k(ptr addrspace(1) %p) {
  %count = load i64, ptr addrspace(1) %p
  %shifted = shl i64 2199023255552, %count
  store i64 %shifted, ptr addrspace(1) %p
  ret void
}
