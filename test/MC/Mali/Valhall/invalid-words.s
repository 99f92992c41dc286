// The disassembler says why it refuses a word, and goes on with the next.
// RUN: llvm-mc -triple=mali -mcpu=mali-g57 -filetype=obj %s -o %t
// RUN: llvm-objdump -d -z %t | FileCheck %s
// RUN: llvm-objdump -d -z --mcpu=mali-g610 %t | FileCheck %s --check-prefix=V10

// CHECK: <unknown> // an unknown opcode, or a stray bit
.quad 0
// CHECK-NEXT: MOV.i32 r1, r2
.quad 0x0091c10000000002
// CHECK-NEXT: <unknown> // an unknown opcode, or a stray bit
.quad 0x8091c10000000002
// CHECK-NEXT: <unknown> // the reserved dst_mask 0
.quad 0x0091010000000002
// CHECK-NEXT: <unknown> // the reserved flow 11
.quad 0x5891c10000000002
// CHECK-NEXT: <unknown> // the reserved flow 12
// V10: MOV.i32.wait_resource r1, r2
.quad 0x6091c10000000002
// CHECK-NEXT: <unknown> // a reserved special value
.quad 0x0091c100000000e0
// CHECK-NEXT: <unknown> // a reserved swizzle
.quad 0x00a4c00030000201
// CHECK-NEXT: <unknown> // a modifier that the source cannot take
.quad 0x009cc04000040001
// CHECK-NEXT: <unknown> // a 64-bit operand at an odd word
.quad 0x01a3c00000000403
// CHECK-NEXT: <unknown> // a staging range that passes r63
.quad 0x00617e0838000000
// CHECK-NEXT: <unknown> // the reserved slot 3
.quad 0x00614002d8000002
// CHECK-NEXT: <unknown>
.byte 1, 2, 3
