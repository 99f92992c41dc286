; A count is taken modulo 33, which needs a division.
;
; RUN: llc -march=mali -O0 -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --global 1 --arg u64:4294967297,34 | FileCheck %s

; Rotating 2^32 + 1 by one gives 3 to the left and 2^32 + 2^31 to the right.
; CHECK: arg0 = 3 6442450944
define spir_kernel void @k(ptr addrspace(1) %p) {
  %q = getelementptr i64, ptr addrspace(1) %p, i32 1
  %first = load i64, ptr addrspace(1) %p
  %second = load i64, ptr addrspace(1) %q
  %x = trunc i64 %first to i33
  %count = trunc i64 %second to i33
  %left = call i33 @llvm.fshl(i33 %x, i33 %x, i33 %count)
  %right = call i33 @llvm.fshr(i33 %x, i33 %x, i33 %count)
  %wide.left = zext i33 %left to i64
  %wide.right = zext i33 %right to i64
  store i64 %wide.left, ptr addrspace(1) %p
  store i64 %wide.right, ptr addrspace(1) %q
  ret void
}
