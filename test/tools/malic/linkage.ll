; An entry point is compiled whatever its linkage.

; RUN: malic %s -o %t.o && llvm-nm %t.o | FileCheck %s
; RUN: llc -march=mali -filetype=obj %s -o %t.o && llvm-nm %t.o | FileCheck %s

; CHECK:      T elsewhere
; CHECK-NEXT: T hidden
; CHECK-NEXT: T once

define available_externally spir_kernel void @elsewhere() {
  ret void
}

define private spir_kernel void @hidden() {
  ret void
}

define linkonce_odr spir_kernel void @once() {
  ret void
}
