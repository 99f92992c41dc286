// Other ways to write an instruction, and what each is printed as.
// RUN: llvm-mc -triple=mali -mcpu=mali-g57 %s | FileCheck %s --match-full-lines

# A line may be a comment in Mesa's style.

// CHECK: FADD.f32 r0, ^r1, ^r2.neg.abs
FADD.f32 r0, r1^, r2^.abs.neg
// CHECK: IADD.u64 r0, ^r2, u4
IADD.u64 [r0:r1], [r2^:r3^], [u4:u5]
// CHECK: STORE.i32.slot0 @r0, r4, offset:-8
STORE.i32.slot0 @r0, r4:r5, offset:-(2 * 4)
// CHECK: LD_BUFFER.i32.unsigned.slot1 @r0, r1, u0
LD_PKA.i32.unsigned.slot1 @r0, r1, u0
// CHECK: LEA_BUFFER.slot0 @r2:r3, r1, u0
LEA_PKA.slot0 @r2:r3, r1, u0

// CHECK: LOAD.i32.unsigned.slot0.wait0 @r0, r2, offset:0
LOAD.wait0.slot0.w0.i32.none.unsigned @r0, r2, offset:0
// CHECK: RSHIFT_OR.i32.signed.not_result r0, r1, 0x3020100.b11, r2.not
RSHIFT_OR.i32.not_result.signed r0, r1, 50462976.b1, r2.not
// CHECK: FADD.v2f16 r0, r1, r2
fadd.V2F16.rte R0, r1.h01, /* the second */ r2
// CHECK: FMA_RSCALE_N.f32 r0, r1, r2, 0x0.neg, r3
FMA_RSCALE.f32.n r0, r1, r2, 0.neg, r3

// The first suffix of a special value is its word.
// CHECK: MOV.i32 r0, lane_id.w0
MOV.i32 r0, lane_id
// CHECK: IADD.u64 r0, r2, thread_local_pointer.w0.w0
IADD.u64 r0, r2, thread_local_pointer.w0.w0
// CHECK: FADD.f32 r0, r1, atest_datum.w1.neg
FADD.f32 r0, r1, atest_datum.w1.neg

// Mesa emits this although Arm's rules forbid it.
// CHECK: ATEST @r60, r60, u0, atest_datum.w0
ATEST @r60, r60, u0, atest_datum.w0

// CHECK:      IADD_IMM.i32 r7, r7, #0xFFFFFFFF
// CHECK-NEXT: NOP.end
.macro decrement reg
IADD_IMM.i32 \reg, \reg, #-1
.endm
decrement r7; NOP.end
