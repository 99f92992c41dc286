// RUN: %python %S/../Inputs/run_cases.py mali-g52 %s %t | FileCheck %s

.include "clauses.inc"

//--- first-tuple
// CHECK: first-tuple: {{.*}}error: rule B10 at 0x0 (*MOV.i32 r0:t0, t1)
tuple "ds(0) eos", "*MOV.i32 r0:t0, t1"

//--- no-result
// CHECK: no-result: {{.*}}error: rule B11 at 0x0 (+MOV.i32 r0:t1, t)
tuple "ds(0) eos", "*NOP t0", "+MOV.i32 r0:t1, t"

//--- message-result
// CHECK: message-result: {{.*}}error: rule B11 at 0x0 (+LOAD.i32
message "ds(0) eos load", "+LOAD.i32 r1:t1, r60, r61, @r0"

//--- delayed-write
// CHECK: delayed-write: {{.*}}error: rule B12 at 0x0 (*MOV.i32 r1:t0, r0): r0
tuples "ds(0) eos", "*MOV.i32 r0:t0, r60", "+NOP t1", "*MOV.i32 r1:t0, r0"

//--- uniform --arg u32:1,2
// CHECK: uniform: {{.*}}error: rule B13 at 0x0: tuple 0 selects uniform slot 1 of 1
tuple "ds(0) eos", "*MOV.i32 r0:t0, u1.w0"

//--- lane-select
// CHECK: lane-select: {{.*}}error: rule B14 at 0x0
tuple "ds(0) eos", "*MOV.i32 t0, r60", "+U16_TO_U32 r0:t1, t.h1"

//--- lane-select-g71 --core mali-g71
// CHECK: lane-select-g71: ok
tuple "ds(0) eos", "*MOV.i32 t0, r60", "+U16_TO_U32 r0:t1, t.h1"

//--- last
// CHECK: last: {{.*}}error: rule B15 at 0x0 (+JUMP
tuples "ds(0) eos", "*NOP t0", "+JUMP t1, #0.x"

//--- atomic-not-last --validate
// CHECK: atomic-not-last: {{.*}}warning: rule B15 at 0x0
tuples "ds(0) eos atomic", "*ATOM_C.i32.aadd t0, r0, r1, r2", "+ATOM_CX t1, r0, r1, r2, @r2"

//--- partner
// CHECK: partner: {{.*}}error: rule B16 at 0x0 (+SEG_ADD
tuple "ds(0) eos", "*NOP t0", "+SEG_ADD.wls r0:t1, r60"

//--- table-select
// CHECK: table-select: {{.*}}error: rule B16 at 0x0 (*DTSEL_IMM
tuple "ds(0) eos", "*DTSEL_IMM.attribute_1 t0, r60"

//--- atomic-operands --global 2 --arg u32[1]
// CHECK: atomic-operands: {{.*}}error: rule B16 at 0x0 {{.*}}lane 1
tuple "ds(0) eos atomic", "*ATOM_C.i32.aadd t0, u0.w0, u0.w1, r60", "+ATOM_CX t1, u0.w0, u0.w1, r60, @r61"

//--- two-messages --stage fragment
// CHECK: two-messages: {{.*}}error: rule B17 at 0x0
tuples "ds(0) eos load", "*NOP t0", "+DISCARD.f32.eq t1, r60, r60", "*NOP t0", "+LOAD.i32 t1, r60, r61, @r0"

//--- message-type
// CHECK: message-type: {{.*}}error: rule B18 at 0x0
message "ds(0) eos load", "+LOAD.i32.ubo t1, r60, r61, @r0"

//--- slot-without-message
// CHECK: slot-without-message: {{.*}}error: rule B18 at 0x0
tuple "ds(1) eos"

//--- past-r63
// CHECK: past-r63: {{.*}}error: rule B19 at 0x0
message "ds(0) eos load", "+LOAD.i96 t1, r60, r61, @r62"

//--- staged-beside
// CHECK: staged-beside: {{.*}}error: rule B20 at 0x0 {{.*}}r1
tuple "ds(0) eos store", "*MOV.i32 r1:t0, r60", "+STORE.i64 t1, r60, r61, @r0"

//--- read-after-message
// CHECK: read-after-message: {{.*}}error: rule B21 at 0x0 (*MOV.i32 r2:t0, r0)
tuples "ds(0) eos load", "*NOP t0", "+LOAD.i32 t1, r60, r61, @r0", "*MOV.i32 r2:t0, r0"

//--- write-after-message
// CHECK: write-after-message: {{.*}}error: rule B21 at 0x0 (*MOV.i32 r0:t0
tuples "ds(0) eos store", "*NOP t0", "+STORE.i32 t1, r60, r61, @r0", "*MOV.i32 r0:t0, r60"

//--- coverage --stage fragment
// CHECK: coverage: {{.*}}error: rule B22 at 0x0
message "ds(0) eos atest", "+ATEST t1, r60, r0, @r60"

//--- return-address --stage fragment
// CHECK: return-address: {{.*}}error: rule B23 at 0x0
message "ds(0) eos blend", "+BLEND t1, r60, blend_descriptor_0.x, blend_descriptor_0.y, @r0"

//--- slot
// CHECK: slot: {{.*}}error: rule B24 at 0x0
message "ds(6) eos load", "+LOAD.i32 t1, r60, r61, @r0"

//--- barrier-slot
// CHECK: barrier-slot: {{.*}}error: rule B24 at 0x0
message "ds(0) eos barrier", "+BARRIER t1"

//--- half-file --registers 32
// CHECK: half-file: {{.*}}error: rule B36 at 0x0 {{.*}}r47
tuple "ds(0) eos", "*MOV.i32 r47:t0, #0"

//--- blend-shader --stage blend --validate
// CHECK: blend-shader: {{.*}}error: {{.*}}rule B36 at 0x0 {{.*}}r49
tuple "ds(0) eos", "*MOV.i32 r49:t0, #0"

//--- lacking --core mali-g71
// CHECK: lacking: {{.*}}error: rule B37 at 0x0
tuple "ds(0) eos", "*NOP t0", "+FRCP.f32 r0:t1, r60"

//--- lacking-mode --core mali-g72 --registers 32
// CHECK: lacking-mode: {{.*}}error: rule B37 at 0x0
finish

//--- carry
// CHECK: carry: {{.*}}error: rule X at 0x0
tuple "ds(0) eos", "*IADDC.i32 r0:t0, r60, r61, r62"
