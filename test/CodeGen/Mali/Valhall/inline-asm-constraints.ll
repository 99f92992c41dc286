; RUN: split-file %s %t
; RUN: malic --verify %t/choices.ll -o %t/o
; RUN: mali-sim %t/o --entry k --global 1 --arg u32:5 | FileCheck %s
; RUN: not llc -mtriple=mali -filetype=obj %t/refused.ll -o %t/o 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REFUSED --implicit-check-not=error:

;--- choices.ll
; A register is chosen wherever memory would do too.
; CHECK: arg0 = 10
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p
  call void asm "IADD.u32 $0, $1, $1", "=*rm,imr"(ptr addrspace(1) elementtype(i32) %p, i32 %x)
  ret void
}

; Its operands alone need the mode with 64 registers.
define spir_kernel void @crowded() {
  call {<8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>} asm sideeffect "", "=r,=r,=r,=r,=r"()
  ret void
}

;--- refused.ll
@table = addrspace(2) constant i32 1

; REFUSED: error: {{.*}}in function memory {{.*}}operand 1 of inline assembly is in memory; pass its address in a register
define spir_kernel void @memory(ptr addrspace(1) %p) {
  call i32 asm sideeffect "", "=r,*m"(ptr addrspace(1) elementtype(i32) %p)
  ret void
}

; REFUSED: error: {{.*}}in function address {{.*}}operand 0 of inline assembly, of type 'ptr addrspace(2)', cannot have the constraint 'i'
define spir_kernel void @address() {
  call void asm sideeffect "", "i"(ptr addrspace(2) @table)
  ret void
}

; REFUSED: error: {{.*}}in function long {{.*}}operand 0 of inline assembly, of type '<16 x i32>', cannot have the constraint 'r'
define spir_kernel void @long() {
  call <16 x i32> asm sideeffect "", "=r"()
  ret void
}

; REFUSED: error: {{.*}}in function alternatives {{.*}}operand 0 of inline assembly has alternatives
define spir_kernel void @alternatives() {
  call i32 asm sideeffect "", "=r|m"()
  ret void
}

; REFUSED: error: {{.*}}in function large_group {{.*}}inline assembly uses r20, which this stage or workgroup size does not have
define spir_kernel void @large_group() "mali-workgroup-size"="512,1,1" {
  call i32 asm sideeffect "", "={r20}"()
  ret void
}
