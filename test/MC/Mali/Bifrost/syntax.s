// Text that is printed as it was written, before and after encoding.
// RUN: llvm-mc -triple=mali -mcpu=mali-g52 -show-encoding %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,TEXT
// RUN: llvm-mc -triple=mali -mcpu=mali-g52 -filetype=obj %s -o %t.o
// RUN: llvm-objdump -d --mcpu=mali-g52 --no-show-raw-insn %t.o \
// RUN:   | FileCheck %s --check-prefixes=CHECK,OBJECT

// A clause from Arm's own compiler.
// CHECK:      ds(0) nbb attr ncph next_attr
// CHECK:      +LD_ATTR_IMM.f32.v4 t1, r61, r62, attribute_index:0, @r0
// TEXT:       [0x4a,0x00,0x00,0x20,0x02,0x1c,0xcb,0x80,0x23,0xe0,0x00,0xc0,0x08,0x00,0x80,0x10]
start:
ds(0) nbb attr ncph next_attr
{
    *NOP t0
    +LD_ATTR_IMM.f32.v4 t1, r61, r62, attribute_index:0, @r0
}

// Header words and modifiers may come in any order, and comments anywhere.
// CHECK:      ds(3) osrb bb r_uncond inf_suppress nan_suppress ftz_hsa fpe_pd load td ncph next_64 dwb(0, 3, 7)
// CHECK-NEXT: {
// CHECK-NEXT: *FADD.f32.rtz.clamp_0_1 t0, r1.neg.abs, 0x00000010 /* 0.000000 */
// CHECK-NEXT: +LOAD.i64.tl t1, t, 0x00000000 /* 0.000000 */, @r4
ds(3) dwb(7, 0, 3) next_64 ncph td load fpe_pd ftz_hsa nan_suppress
    inf_suppress bb r_uncond osrb {
    // Sixteen, as an integer.
    *FADD.f32.clamp_0_1.rtz t0, r1.abs.neg, 16 /* not a float */
    +LOAD.i64.tl t1, t, 0, @r4 }

// The units can fill the halves of one register.
// CHECK:      *MOV.i32 r2:t0.h0, lane_id.x
// CHECK-NEXT: +MOV.i32 r2:t1.h1, lane_id.y
ds(0) nbb {
    *MOV.i32 r2:t0.h0, lane_id.x
    +MOV.i32 r2:t1.h1, lane_id.y
    *NOP t0
    +NOP t1
}

// Where a condition has no code, the sources change places.
// TEXT:       *CSEL.s32.lt t0, r1, r2, u0.w0, u0.w1
// OBJECT:     *CSEL.s32.gt t0, r2, r1, u0.w0, u0.w1
ds(0) nbb {
    *CSEL.s32.lt t0, r1, r2, u0.w0, u0.w1
    +NOP t1
}

// Bits that operands do not decide.
// CHECK:      ds(0) nbb staging(r9) constants(0x0000000500000000, 0x0000000000001230)
// CHECK-NEXT: {
// CHECK-NEXT: ports(r7, -, r1)
// CHECK-NEXT: fau(0x45)
// CHECK-NEXT: *MOV.i32 t0, 0x00000005
// CHECK-NEXT: +IADD.s32 t1, r1, fau.y
ds(0) nbb staging(r9) constants(0x500000000, 0x1230) {
    ports(r7, -, r1)
    fau(0x45)
    *MOV.i32 t0, 5
    +IADD.s32 t1, r1, fau.y
}

// CHECK:      ds(0) nbb unchecked
// CHECK:      *MOV.i32 t0, t1
ds(0) nbb unchecked {
    *MOV.i32 t0, t1
    +NOP t1
}

// Addresses count from the clause that holds them.
// TEXT:       +MOV.i32 r0:t1, "t" + 4
// OBJECT:     +MOV.i32 r0:t1, clause_[[#]] + 68
// TEXT:       +BRANCHZ.i16.eq t1, r0.h0, start
// OBJECT:     +BRANCHZ.i16.eq t1, r0.h0, clause_0
ds(0) nbb {
    *NOP t0
    +MOV.i32 r0:t1, "t" + 4
}
ds(0) nbb r_uncond {
    *NOP t0
    +BRANCHZ.i16.eq t1, r0.h0, start
}
t:
