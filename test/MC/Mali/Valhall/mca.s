// The model is a whole core: two processing units on G57, and four on G610.
// RUN: llvm-mca -mtriple=mali -mcpu=mali-g57 %s | FileCheck %s -DFMA=0.50 -DSFU=2.00
// RUN: llvm-mca -mtriple=mali -mcpu=g610 %s | FileCheck %s -DFMA=0.25 -DSFU=1.00

FMA.f32 r0, r10, r11, r12
FRCP.f32 r4, r10
LOAD.i32.unsigned.slot0 @r5, r14, offset:0

// CHECK: Block RThroughput: 16.0
// CHECK:      1 1 [[FMA]] FMA.f32 r0, r10, r11, r12
// CHECK-NEXT: 1 2 [[SFU]] FRCP.f32 r4, r10
// CHECK-NEXT: 1 24 16.00 * LOAD.i32
