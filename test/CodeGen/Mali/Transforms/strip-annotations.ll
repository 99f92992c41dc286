; RUN: split-file %s %t
; RUN: opt -mtriple=mali -passes=mali-strip-annotations -S %t/good.ll \
; RUN:   | FileCheck %s --implicit-check-not=ssp --implicit-check-not=patchable
; RUN: llc -march=mali -verify-machineinstrs -filetype=obj %t/good.ll -o %t/o
; RUN: mali-sim %t/o --entry tokens --global 4 --arg u32:1,2,3,4 \
; RUN:   | FileCheck %s --check-prefix=RESULT
; RUN: not llc -march=mali %t/exit.ll -o %t/o 2>&1 | FileCheck %s --check-prefix=EXIT

;--- good.ll
; CHECK-LABEL: @hardened(ptr addrspace(1) %p, i32 %i) {
define spir_kernel void @hardened(ptr addrspace(1) %p, i32 %i) sspreq
    "patchable-function-prefix"="4" align 4096 {
  %array = alloca [16 x i8]
  %element = getelementptr i8, ptr %array, i32 %i
  store volatile i8 0, ptr %element
  ret void
}

; Each lane ends with the number of lanes in its last iteration.
; RESULT: arg0 = 4 3 2 1
; CHECK-LABEL: @tokens(
; CHECK-NOT:     convergence
; CHECK:         ret void
define spir_kernel void @tokens(ptr addrspace(1) %p) convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  %id = call i32 @llvm.mali.global.id(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %trips = load i32, ptr addrspace(1) %own
  br label %loop
loop:
  %left = phi i32 [ %trips, %entry ], [ %next, %loop ]
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  %lanes = call i32 @llvm.mali.reduce.i32(i32 0, i32 0, i32 1) [ "convergencectrl"(token %inner) ]
  %next = add i32 %left, -1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  store i32 %lanes, ptr addrspace(1) %own
  ret void
}

declare i32 @llvm.mali.global.id(i32)
declare i32 @llvm.mali.reduce.i32(i32, i32, i32) convergent

;--- exit.ll
; EXIT: error: {{.*}}in function exit {{.*}}a convergence token that is used outside its loop is not supported
define spir_kernel void @exit(i1 %more) convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  br i1 %more, label %loop, label %done
done:
  call i32 @llvm.mali.reduce.i32(i32 0, i32 0, i32 1) [ "convergencectrl"(token %inner) ]
  ret void
}

declare i32 @llvm.mali.reduce.i32(i32, i32, i32) convergent
