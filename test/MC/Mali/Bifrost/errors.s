// One mistake gives one error, and the next clause is still read.
// RUN: not llvm-mc -triple=mali -mcpu=mali-g52 %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the header needs its flow
ds(0) td {
    *NOP t0
    +NOP t1
}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected a word of the clause header
ds(0) nbb quickly {
    *NOP t0
    +NOP t1
}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected a number from 0 to 7
ds(8) nbb {
    *NOP t0
    +NOP t1
}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a stored constant has no low
ds(0) nbb constants(1, 2) {
    *NOP t0
    +NOP t1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: expected an FMA instruction
ds(0) nbb {
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: expected an ADD instruction
ds(0) nbb {
    *NOP t0
    *NOP t0
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: unknown instruction
ds(0) nbb {
    *FMUL.f32 t0, r0, r1
    +NOP t1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: invalid modifier '.rto'
ds(0) nbb {
    *FADD.f32.rto t0, r0, r1
    +NOP t1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: invalid modifier '.neg'
ds(0) nbb {
    *FADD.f32 t0, r0.neg.neg, r1
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: expected one of the modifiers .eq, .ne
ds(0) nbb {
    *NOP t0
    +ICMP.i32 t1, r0, r1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: expected 't0'
ds(0) nbb {
    *MOV.i32 r0:t1, r1
    +NOP t1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: expected a register from r0 to r63
ds(0) nbb {
    *MOV.i32 t0, r64
    +NOP t1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: expected '.w0' or '.w1'
ds(0) nbb {
    *MOV.i32 t0, u1
    +NOP t1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: there is no such uniform
ds(0) nbb {
    *MOV.i32 t0, u128.w0
    +NOP t1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: expected a number from 0 to 4294967295
ds(0) nbb {
    *MOV.i32 t0, 0x100000000
    +NOP t1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: the FMA unit cannot read 't'
ds(0) nbb {
    *MOV.i32 t0, t
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: the ADD unit reads zero as
ds(0) nbb {
    *NOP t0
    +MOV.i32 t1, #0
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: expected ','
ds(0) nbb {
    *FADD.f32 t0, r0
    +NOP t1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: expected a source
ds(0) nbb {
    *MOV.i32 t0,
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: expected a number from 0 to 19
ds(0) nbb vary {
    *NOP t0
    +LD_VAR_IMM.store.f32.center t1, r0, index:20, @r0
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: unexpected text after the instruction
ds(0) nbb {
    *MOV.i32 t0, r0, r1
    +NOP t1
}

// CHECK: :[[@LINE+18]]:{{[0-9]+}}: error: a clause has at most 8
ds(0) nbb {
    *NOP t0
    +NOP t1
    *NOP t0
    +NOP t1
    *NOP t0
    +NOP t1
    *NOP t0
    +NOP t1
    *NOP t0
    +NOP t1
    *NOP t0
    +NOP t1
    *NOP t0
    +NOP t1
    *NOP t0
    +NOP t1
    *NOP t0
    +NOP t1
}

// CHECK: :[[@LINE+1]]:1: error: expected a clause
NOP

// CHECK: error: the clause has no closing '}'
ds(0) nbb {
