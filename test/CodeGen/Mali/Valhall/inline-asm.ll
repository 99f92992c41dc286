; RUN: split-file %s %t
; RUN: llc -mtriple=mali -verify-machineinstrs %t/good.ll -o - | FileCheck %s
; RUN: llc -mtriple=mali -verify-machineinstrs -filetype=obj %t/good.ll -o %t/o
; RUN: mali-sim %t/o --global 2 --arg u32:0x01020304,0x0a0b0c0d,0,0 \
; RUN:   | FileCheck %s --check-prefix=RESULT
; RUN: llc -mtriple=mali -verify-machineinstrs -filetype=obj %t/wide.ll -o %t/o
; RUN: mali-sim %t/o --global 1 --arg u32:1,2,3,4,0,0,0,0 \
; RUN:   | FileCheck %s --check-prefix=WIDE
; RUN: llc -mtriple=mali -verify-machineinstrs -filetype=obj -O0 %t/wide.ll -o %t/o
; RUN: mali-sim %t/o --global 1 --arg u32:1,2,3,4,0,0,0,0 \
; RUN:   | FileCheck %s --check-prefix=WIDE
; RUN: not llc -mtriple=mali -filetype=obj %t/bad.ll -o %t/o 2>&1 \
; RUN:   | FileCheck %s --check-prefix=BAD

; The load is waited for before the statement.
; CHECK: LOAD.i32.unsigned.slot0.wait0 @[[X:r[0-9]+]]
; CHECK: IADD_IMM.i32 [[SUM:r[0-9]+]], 0x0, #0x1010101
; CHECK-NEXT: IDP.v4u8 [[SUM]], [[X]], [[SUM]], 0x0
; CHECK: STORE.i32.slot0.end @[[SUM]]
; RESULT: arg0 = 16909060 168496141 10 46
; WIDE: arg0 = 1 2 3 4 4 3 2 1
; BAD: error: this source cannot take '.neg'

;--- good.ll
declare i64 @_Z13get_global_idj(i32)

define spir_kernel void @sum_bytes(ptr addrspace(1) %data) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %from = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %x = load i32, ptr addrspace(1) %from
  %sum = call i32 asm "IADD_IMM.i32 $0, 0x0, #$2; IDP.v4u8 $0, $1, $0, 0x0", "=&r,r,i"(i32 %x, i32 u0x01010101)
  %to = getelementptr i32, ptr addrspace(1) %from, i64 2
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

;--- wide.ll
define spir_kernel void @reverse(ptr addrspace(1) %data) {
  %v = call <4 x i32> asm "LOAD.i128.unsigned.slot0.wait0 @$0, $1, offset:0", "=r,r,~{memory}"(ptr addrspace(1) %data)
  %r = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %to = call ptr addrspace(1) asm "IADD.u64 r10, $1, $2.h0", "={r10},r,r"(ptr addrspace(1) %data, i64 16)
  store <4 x i32> %r, ptr addrspace(1) %to
  ret void
}

;--- bad.ll
define spir_kernel void @bad() {
  call void asm sideeffect "IADD.u32 r0, r0.neg, r0", "~{r0}"()
  ret void
}
