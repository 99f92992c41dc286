; RUN: opt -mtriple=mali -passes=mali-keep-rolled -S %s | FileCheck %s

; CHECK-LABEL: @known(
; CHECK: label %exit, !llvm.loop [[KEPT:![0-9]+]]
define void @known(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 25
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A later pass may yet find the count.
; CHECK-LABEL: @unknown(
; CHECK: label %exit{{$}}
define void @unknown(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @asked(
; CHECK: label %exit, !llvm.loop [[ASKED:![0-9]+]]
define void @asked(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 25
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK: [[KEPT]] = distinct !{[[KEPT]], [[DISABLE:![0-9]+]]}
; CHECK: [[DISABLE]] = !{!"llvm.loop.unroll.disable"}
; CHECK: [[ASKED]] = distinct !{[[ASKED]], [[COUNT:![0-9]+]]}
; CHECK: [[COUNT]] = !{!"llvm.loop.unroll.count", i32 5}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 5}
