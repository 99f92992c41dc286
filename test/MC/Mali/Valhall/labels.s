// RUN: llvm-mc -triple=mali -show-encoding %s | FileCheck %s --check-prefix=TEXT
// RUN: llvm-mc -triple=mali -filetype=obj %s -o %t
// RUN: llvm-objdump -d --no-show-raw-insn %t | FileCheck %s
// RUN: llvm-readelf -r %t | FileCheck %s --check-prefix=RELOCATIONS
// RUN: not llvm-mc -triple=mali -filetype=obj --defsym=BAD=1 %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BAD

// RELOCATIONS: There are no relocations

.globl main, table
main:
// TEXT: BRANCHZ.eq.reconverge r0.h0, .Ldone
// TEXT-NEXT: fixup A - offset: 0, value: .Ldone, kind: fixup_valhall_branch
// CHECK: 0: BRANCHZ.eq.reconverge r0.h0, offset:4 <main+0x28>
  BRANCHZ.eq.reconverge r0.h0, .Ldone
// The program counter reads as 0x10, and table+4 is at 0x84.
// TEXT: IADD_IMM.i32 r1, program_counter.w0, #table+4
// TEXT-NEXT: fixup A - offset: 0, value: table+4, kind: fixup_valhall_pcrel32
// CHECK-NEXT: 8: IADD_IMM.i32 r1, program_counter.w0, #0x74
1:
  IADD_IMM.i32 r1, program_counter.w0, #table+4
// CHECK-NEXT: 10: IADD_IMM.i32 r2, 0x0, #0x80
  IADD_IMM.i32 r2, 0x0, #table - main
// CHECK-NEXT: 18: BRANCHZ.reconverge r3, offset:-3 <main+0x8>
  BRANCHZ.reconverge r3, 1b
// CHECK-NEXT: 20: IADD_IMM.i32 r4, program_counter.w0, #0xFFFFFFD8
  IADD_IMM.i32 r4, program_counter.w0, #main
.Ldone:
// CHECK-NEXT: 28: NOP.end
  NOP.end
// The padding is zeros.
// CHECK-NEXT: ...
.p2align 7
table:
  .long 0, 0

.ifdef BAD
// BAD: :[[#@LINE+1]]:15: error: undefined symbol 'nowhere'
  BRANCHZ r0, nowhere
// BAD: :[[#@LINE+1]]:{{[0-9]+}}: error: the branch target is not an instruction
  BRANCHZ r0, main+4
// BAD: :[[#@LINE+1]]:{{[0-9]+}}: error: the value does not fit in 27 bits
  BRANCHZ r0, main+0x40000000
// BAD: :[[#@LINE+1]]:26: error: this address needs a relocation, and Mali objects have none
  IADD_IMM.i32 r0, 0x0, #table
// BAD: :[[#@LINE+1]]:41: error: this address needs a relocation
  IADD_IMM.i32 r0, program_counter.w0, #elsewhere
.data
elsewhere:
.endif
