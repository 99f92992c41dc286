// Line tables need no relocations: their addresses are offsets in .text.
// RUN: llvm-mc -triple=mali -filetype=obj %s -o %t
// RUN: llvm-dwarfdump --debug-line %t | FileCheck %s

.file 1 "kernel.cl"
.zero 128
.loc 1 7
  NOP
.loc 1 9
  NOP.end

// CHECK:      0x0000000000000080 7
// CHECK-NEXT: 0x0000000000000088 9
