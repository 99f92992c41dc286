; Without its feature, an instruction gives way to an expansion.
; RUN: llc -mtriple=mali -mcpu=mali-g57 < %s | FileCheck %s --check-prefix=WITH
; RUN: llc -mtriple=mali -mcpu=mali-g52 < %s | FileCheck %s --check-prefix=WITH
; RUN: llc -mtriple=mali -mcpu=mali-g57 -mattr=-hadd -verify-machineinstrs < %s | FileCheck %s --implicit-check-not=HADD
; RUN: llc -mtriple=mali -mcpu=mali-g52 -mattr=-hadd -verify-machineinstrs < %s | FileCheck %s --implicit-check-not=HADD
; WITH: HADD.u32
; WITH: HADD.v2s16.r{{hadd|tp}}
; CHECK: RSHIFT

; RUN: not llc -mtriple=mali -mattr=+banana < %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: error: '+banana' is not + or - and a known feature

; RUN: not llc -mtriple=mali -mcpu=mali-g57 -mattr=+bifrost < %s 2>&1 | FileCheck %s --check-prefix=FIXED
; RUN: not llc -mtriple=mali -mcpu=mali-g57 -mattr=-full-clper < %s 2>&1 | FileCheck %s --check-prefix=FIXED
; RUN: not llc -mtriple=mali -mcpu=mali-g52 -mattr=-full-clper < %s 2>&1 | FileCheck %s --check-prefix=FIXED
; RUN: not llc -mtriple=mali -mcpu=mali-g52 -mattr=+warp16 < %s 2>&1 | FileCheck %s --check-prefix=FIXED
; RUN: not llc -mtriple=mali -mcpu=mali-g71 -mattr=+fast-transcendentals < %s 2>&1 | FileCheck %s --check-prefix=FIXED
; RUN: not llc -mtriple=mali -mcpu=mali-g72 -mattr=+half-register-file < %s 2>&1 | FileCheck %s --check-prefix=FIXED
; RUN: not llc -mtriple=mali -mcpu=mali-g72 -mattr=+full-clper < %s 2>&1 | FileCheck %s --check-prefix=FIXED
; RUN: not llc -mtriple=mali -mcpu=mali-g72 -mattr=+message-preload < %s 2>&1 | FileCheck %s --check-prefix=FIXED
; FIXED: error: '{{.*}}' would change the instruction set or the warps of mali-g

define spir_kernel void @average(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %sum = add i64 %x, %y
  %half = lshr i64 %sum, 1
  %r = trunc i64 %half to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @rounded_pair(ptr addrspace(1) %out, <2 x i16> %a, <2 x i16> %b) {
  %either = or <2 x i16> %a, %b
  %differ = xor <2 x i16> %a, %b
  %half = ashr <2 x i16> %differ, splat (i16 1)
  %r = sub <2 x i16> %either, %half
  store <2 x i16> %r, ptr addrspace(1) %out
  ret void
}
