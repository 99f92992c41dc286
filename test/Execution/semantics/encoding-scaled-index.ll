; An index that is extended and scaled keeps all 64 bits, whichever instructions do it.
; RUN: llc -march=mali -mcpu=%core -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --global 1 --arg 'i64[6]' --arg i32:-3 --arg i64:100 --arg i64:4 | FileCheck %s
; RUN: llc -march=mali -mcpu=%core -mattr=+unconfirmed-forms -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --global 1 --arg 'i64[6]' --arg i32:-3 --arg i64:100 --arg i64:4 | FileCheck %s
; CHECK: arg0 = 34359738444 52 -3221225472 -6442450944 68719476688 268435455{{$}}
define spir_kernel void @k(ptr addrspace(1) %out, i32 %x, i64 %base, i64 %n) {
  %unsigned = zext i32 %x to i64
  %signed = sext i32 %x to i64
  %by8 = shl i64 %unsigned, 3
  %by16 = shl i64 %signed, 4
  %r0 = add i64 %base, %by8
  %r1 = add i64 %by16, %base
  %r2 = shl i64 %signed, 30
  %r3 = shl i64 %signed, 31
  %r4 = shl i64 %unsigned, %n
  %r5 = lshr i64 %unsigned, %n
  %v0 = insertelement <6 x i64> poison, i64 %r0, i32 0
  %v1 = insertelement <6 x i64> %v0, i64 %r1, i32 1
  %v2 = insertelement <6 x i64> %v1, i64 %r2, i32 2
  %v3 = insertelement <6 x i64> %v2, i64 %r3, i32 3
  %v4 = insertelement <6 x i64> %v3, i64 %r4, i32 4
  %v5 = insertelement <6 x i64> %v4, i64 %r5, i32 5
  store <6 x i64> %v5, ptr addrspace(1) %out, align 8
  ret void
}
