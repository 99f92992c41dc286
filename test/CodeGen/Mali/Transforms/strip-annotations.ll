; RUN: split-file %s %t
; RUN: opt -mtriple=mali -passes=mali-strip-annotations -S %t/good.ll \
; RUN:   | FileCheck %s --implicit-check-not=ssp --implicit-check-not=patchable
; RUN: llc -march=mali -verify-machineinstrs -filetype=obj %t/good.ll -o %t/o
; RUN: mali-sim %t/o --entry tokens --global 4 --arg u32:1,2,3,4 \
; RUN:   | FileCheck %s --check-prefix=RESULT
; RUN: not llc -march=mali %t/exit.ll -o %t/o 2>&1 | FileCheck %s --check-prefix=EXIT
; RUN: llc -march=mali -filetype=obj %t/debug.ll -o - | llvm-dwarfdump --debug-line - \
; RUN:   | FileCheck %s --check-prefix=LINES

;--- good.ll
; CHECK-LABEL: @hardened(ptr addrspace(1) %p, i32 %i) {
define spir_kernel void @hardened(ptr addrspace(1) %p, i32 %i) sspreq
    "patchable-function-prefix"="4" align 4096 gc "unknown" {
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

!llvm.linker.options = !{!0}
!0 = !{!"/DEFAULTLIB:libcmt.lib"}
!llvm.module.flags = !{!1}
!1 = !{i32 5, !"CG Profile", !{!{ptr @hardened, ptr @helper, i64 1}}}

define void @helper() {
  ret void
}

;--- debug.ll
; Valid, but its subprogram has no type.
; LINES: {{^0x[0-9a-f]+ +}}7 {{.*}}is_stmt
define spir_kernel void @untyped(ptr addrspace(1) %p) !dbg !3 {
  store i32 0, ptr addrspace(1) %p, !dbg !DILocation(line: 7, scope: !3)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "untyped", file: !1, spFlags: DISPFlagDefinition, unit: !0)

;--- exit.ll
; EXIT: error: {{.*}}in function prologue {{.*}}data in front of an entry point is not supported
define spir_kernel void @prologue() prologue i8 144 {
  ret void
}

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
