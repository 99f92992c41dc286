// Each rule of BifrostClauseRules.def, broken once.
// RUN: not llvm-mc -triple=mali -mcpu=mali-g52 %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

here:

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: a tuple reads one uniform slot
ds(0) nbb {
    *MOV.i32 t0, u0.w0
    +MOV.i32 t1, u1.w0
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: the tuple's FAU index does not give
ds(0) nbb {
    fau(0x81)
    *MOV.i32 t0, u0.w0
    +NOP t1
}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a clause of this length cannot hold so many
ds(0) nbb {
    *FADD.f32 t0, 1, 2
    +NOP t1
    *FADD.f32 t0, 3, 4
    +NOP t1
    *FADD.f32 t0, 5, 6
    +NOP t1
    *FADD.f32 t0, 7, 8
    +NOP t1
    *FADD.f32 t0, 9, 10
    +NOP t1
    *FADD.f32 t0, 11, 12
    +NOP t1
    *NOP t0
    +NOP t1
    *NOP t0
    +NOP t1
}

// CHECK: :[[@LINE+5]]:{{[0-9]+}}: error: a clause holds one PC-relative
ds(0) nbb {
    *NOP t0
    +MOV.i32 t1, here
    *NOP t0
    +JUMP t1, here
}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a clause of this length cannot store
ds(0) nbb constants(0x10) {
    *NOP t0
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: a tuple reads at most three
ds(0) nbb {
    *FMA.f32 t0, r0, r1, r2
    +MOV.i32 t1, r3
}

// CHECK: :[[@LINE+4]]:{{[0-9]+}}: error: a tuple reads at most two registers after
ds(0) nbb {
    *MOV.i32 r4:t0, r0
    +MOV.i32 r5:t1, r0
    *FMA.f32 t0, r0, r1, r2
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: no port reads
ds(0) nbb {
    ports(r1)
    *MOV.i32 t0, r0
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: port 0 must read a lower
ds(0) nbb {
    ports(r2, r1)
    *NOP t0
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: the final tuple writes at most one
ds(0) nbb {
    *MOV.i32 r4:t0, r0
    +MOV.i32 r5:t1, r0
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: both units write the same
ds(0) nbb {
    *MOV.i32 r4:t0, r0
    +MOV.i32 r4:t1, r0
    *NOP t0
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: a source cannot come from there
ds(0) nbb {
    *MOV.i32 t0, r0
    +FRCP.f32 t1, t
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: this combination of modifiers
ds(0) nbb {
    *FADD.v2f16 t0, r0.abs, r0.abs
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: this core lacks
ds(0) nbb {
    *NOP t0
    +CLPER_OLD.i32 t1, r0, r1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: there are only 64
ds(0) nbb {
    *MOV.i32 t0, u64.w0
    +NOP t1
}

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: the first tuple cannot read
ds(0) nbb {
    *MOV.i32 t0, t1
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: this reads or writes a result
ds(0) nbb {
    *NOP t0
    +MOV.i32 t1, t
}

// CHECK: :[[@LINE+4]]:{{[0-9]+}}: error: the previous tuple writes this
ds(0) nbb {
    *MOV.i32 r1:t0, r0
    +NOP t1
    *MOV.i32 t0, r1
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: t cannot be read with
ds(0) nbb {
    *MOV.i32 t0, r0
    +F16_TO_F32 t1, t.h1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: this must be in the final
ds(0) nbb {
    *NOP t0
    +JUMP t1, r0
    *NOP t0
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: this needs its partner
ds(0) nbb {
    *NOP t0
    +SEG_ADD.wls t1, r0
}

// CHECK: :[[@LINE+5]]:{{[0-9]+}}: error: a clause holds one message
ds(0) nbb load {
    *NOP t0
    +LOAD.i32 t1, r0, r1, @r2
    *NOP t0
    +DISCARD.f32.eq t1, r0, r1
}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the header's message type
ds(0) nbb load {
    *NOP t0
    +LOAD.i32.ubo t1, r0, r1, @r2
}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the clause cannot use this scoreboard
ds(6) nbb load {
    *NOP t0
    +LOAD.i32 t1, r0, r1, @r2
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: the staging registers pass
ds(0) nbb load {
    *NOP t0
    +LOAD.i128 t1, r0, r1, @r61
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: a staging register is written
ds(0) nbb store {
    *MOV.i32 r2:t0, r0
    +STORE.i32 t1, r0, r1, @r2
}

// CHECK: :[[@LINE+4]]:{{[0-9]+}}: error: the clause's message is still
ds(0) nbb load {
    *NOP t0
    +LOAD.i64 t1, r0, r1, @r2
    *MOV.i32 t0, r3
    +NOP t1
}

// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: +ATEST reads r60
ds(0) nbb atest {
    *NOP t0
    +ATEST t1, r60, r3, @r60
}
