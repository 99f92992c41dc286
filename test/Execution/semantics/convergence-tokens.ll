; A token says which trip an operation behind the loop belongs to. Lanes 0 and 2
; make one trip, lane 1 two and lane 3 three. %own counts those that left
; together, also from a callee, and %all counts the four.
; RUN: llc -march=mali -mcpu=%core -verify-machineinstrs -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --global 4 --arg u32:1,2,1,3 | FileCheck %s
; RUN: llc -march=mali -mcpu=%core -O0 -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --global 4 --arg u32:1,2,1,3 | FileCheck %s
; RUN: malic --core %core %s -o %t.o
; RUN: mali-sim %t.o --global 4 --arg u32:1,2,1,3 | FileCheck %s
; CHECK: arg0 = 42 41 42 41{{$}}
define internal i32 @count() convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %lanes = call i32 @llvm.mali.reduce.i32(i32 0, i32 0, i32 1) [ "convergencectrl"(token %token) ]
  ret i32 %lanes
}

define spir_kernel void @k(ptr addrspace(1) %p) convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  %id = call i32 @llvm.mali.global.id(i32 0)
  %mine = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %trips = load i32, ptr addrspace(1) %mine
  br label %loop
loop:
  %left = phi i32 [ %trips, %entry ], [ %next, %loop ]
  %trip = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  %next = add i32 %left, -1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  %own = call i32 @count() [ "convergencectrl"(token %trip) ]
  %all = call i32 @llvm.mali.reduce.i32(i32 0, i32 0, i32 10) [ "convergencectrl"(token %outer) ]
  %sum = add i32 %own, %all
  store i32 %sum, ptr addrspace(1) %mine
  ret void
}

declare i32 @llvm.mali.global.id(i32)
declare i32 @llvm.mali.reduce.i32(i32, i32, i32) convergent
