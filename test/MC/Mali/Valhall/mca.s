// v9 feeds its pipes at once, and v10 one a clock.
// RUN: llvm-mca -mtriple=mali -mcpu=mali-g57 %s | FileCheck %s -DCYCLES=4.0
// RUN: llvm-mca -mtriple=mali -mcpu=mali-g610 %s | FileCheck %s -DCYCLES=6.0

FMA.f32 r0, r10, r11, r12
FMA.f32 r1, r10, r11, r12
IADD.u32 r2, r10, r11
IADD.u32 r3, r10, r11
FRCP.f32 r4, r10
LOAD.i32.unsigned.slot0 @r5, r14, offset:0

// CHECK: Block RThroughput: [[CYCLES]]
// CHECK:      1 1 1.00 FMA.f32 r0, r10, r11, r12
// CHECK:      1 2 4.00 FRCP.f32 r4, r10
// CHECK-NEXT: 1 32 2.00 * LOAD.i32
