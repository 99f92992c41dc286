// RUN: %python %S/../Inputs/run_cases.py mali-g52 %s %t | FileCheck %s

.include "clauses.inc"

//--- atomic --global 9 --arg u32[2]
// Each thread adds the old value that it gets: 0 + 1 + ... + 8.
// CHECK: atomic: arg0 = 9 36
tuple "ds(0) nbb atomic dwb(0)", "*ATOM_C1_RETURN.i32.ainc t0, u0.w0, u0.w1", "+ATOM_CX t1, u0.w0, u0.w1, u0.w1, @r0"
tuples "ds(0) nbb", "*ATOM_POST.i32.aadd r0:t0, r0, r1", "+MOV.i32 t1, u0.w0", "*NOP t0", "+IADD.s32 r2:t1, t1, 0x00000004"
tuple "ds(0) eos atomic", "*ATOM_C.i32.aadd t0, r2, u0.w1, r0", "+ATOM_CX t1, r2, u0.w1, r0, @r0"

//--- atomic-without-post --arg u32[1]
// CHECK: atomic-without-post: {{.*}}error: rule R2 at 0x10
tuple "ds(0) nbb atomic dwb(0)", "*ATOM_C1_RETURN.i32.ainc t0, u0.w0, u0.w1", "+ATOM_CX t1, u0.w0, u0.w1, u0.w1, @r0"
message "ds(0) eos", "+BRANCHZ.i32.eq t1, r0, #0.x"

//--- carry-into-load --arg u32[2]:5,6
// The high word is one too small until the carry arrives.
// CHECK: carry-into-load: arg0 = 6 6
tuples "ds(0) nbb", "*MOV.i32 r0:t0, u0.w0", "+MOV.i32 t1, u0.w1", "*NOP t0", "+ISUB.s32 r1:t1, t1, 0x00000001"
tuple "ds(0) nbb", "*NOP t0", "+IADD.s32 r0:t1, r0, 0x00000008"
tuple "ds(0) nbb load dwb(0)", "*SHADDXL.u32 t0, r0, 0xfffffffc, shift:0", "+LOAD.i32 t1, t, r1, @r2"
message "ds(0) eos store", "+STORE.i32 t1, u0.w0, u0.w1, @r2"

//--- read-too-soon
// CHECK: read-too-soon: {{.*}}error: rule B25 at 0x10 {{.*}}r1 is read
message "ds(1) osrb nbb load dwb(0)", "+LOAD.i64 t1, r60, r61, @r0"
tuple "ds(0) eos", "*MOV.i32 r2:t0, r1"

//--- dual-texture --stage fragment
// The descriptor sends the second result to r8.
// CHECK: dual-texture: {{.*}}error: rule B25 at 0x20 {{.*}}r8 is read
message "ds(0) nbb tex", "+TEXC t1, r0, r1, 0xf9f08004, @r4"
tuple "ds(0) eos", "*MOV.i32 r2:t0, r8"

//--- staging-read
// CHECK: staging-read: {{.*}}error: rule B26 at 0x10
message "ds(0) nbb store", "+STORE.i32 t1, r60, r61, @r0"
tuple "ds(0) eos", "*MOV.i32 r0:t0, #0"

//--- staging-barrier --arg u32[1]:7
// CHECK: staging-barrier: arg0 = 0
message "ds(0) osrb nbb store", "+STORE.i32 t1, u0.w0, u0.w1, @r60"
tuple "ds(0) eos", "*MOV.i32 r60:t0, u0.w0"

//--- varyings --stage fragment
// CHECK: varyings: {{.*}}error: rule B27 at 0x10
message "ds(0) nbb vary", "+LD_VAR_IMM.store.f32.center t1, r61, index:0, @r0"
message "ds(1) eos vary", "+LD_VAR_IMM.store.f32.center t1, r61, index:1, @r1"

//--- overlap --tls 4
// CHECK: overlap: {{.*}}error: rule B28 at 0x10
message "ds(0) osrb nbb store", "+STORE.i32.tl t1, #0.x, #0.x, @r60"
message "ds(1) eos load", "+LOAD.i32.tl t1, #0.x, #0.x, @r0"

//--- older-depth --core mali-g72 --stage fragment
// CHECK: older-depth: {{.*}}error: rule B29 at 0x0 {{.*}}slot 6
message "ds(0) eos atest", "+ATEST r60:t1, r60, r0, @r60"

//--- older-colour --core mali-g72 --stage fragment
// CHECK: older-colour: {{.*}}error: rule B29 at 0x20 {{.*}}slot 7
tuple "ds(0) nbb dwb(6)"
message "ds(0) nbb atest dwb(0)", "+ATEST r60:t1, r60, r0, @r60"
message "ds(0) eos blend", "+BLEND r48:t1, r60, blend_descriptor_0.x, blend_descriptor_0.y, @r0"

//--- pending-at-barrier
// CHECK: pending-at-barrier: {{.*}}error: rule B30 at 0x10 {{.*}}slot 5
message "ds(5) nbb store", "+STORE.i32 t1, r60, r61, @r0"
message "ds(7) eos barrier dwb(7)", "+BARRIER t1"

//--- barrier-without-wait
// CHECK: barrier-without-wait: {{.*}}error: rule B30 at 0x0
message "ds(7) eos barrier", "+BARRIER t1"

//--- target
// CHECK: target: {{.*}}error: rule B31 at 0x0 {{.*}}0x10
start:
message "ds(0) nbb r_uncond", "+JUMP t1, start + 16"
finish

//--- exit --global 2 --arg u32[1]:7
// A branch to address 0 ends the thread.
// CHECK: exit: arg0 = 1
message "ds(0) nbb r_uncond", "+BRANCHZ.i32.eq t1, r60, #0.x"
message "ds(0) eos store", "+STORE.i32 t1, u0.w0, u0.w1, @r60"

//--- branch
// CHECK: branch: {{.*}}error: rule B32 at 0x0 {{.*}}conditional branch
message "ds(0) nbb", "+BRANCHZ.i32.eq t1, r60, #0.x"
finish

//--- join
// CHECK: join: {{.*}}error: rule B32 at 0x20 {{.*}}before a join
message "ds(0) nbb r_uncond", "+BRANCHZ.i32.eq t1, r60, join"
tuple "ds(0) nbb"
join:
finish

//--- no-end
// CHECK: no-end: {{.*}}error: rule B33 at 0x0
tuple "ds(0) nbb"

//--- prefetch
// CHECK: prefetch: {{.*}}warning: rule B33 at 0x0
message "ds(0) nbb r_uncond ncph", "+JUMP t1, #0.x"

//--- helpers-in-compute
// CHECK: helpers-in-compute: {{.*}}error: rule B34 at 0x0
tuple "ds(0) eos td"

//--- helpers-needed --stage fragment
// CHECK: helpers-needed: {{.*}}error: rule B34 at 0x0 (+CLPER
tuple "ds(0) eos td", "*NOP t0", "+CLPER.i32.subgroup4.zero r0:t1, r59, #0.x"

//--- across-blend --stage fragment
// CHECK: across-blend: {{.*}}error: rule B35 at 0x30 {{.*}}r8
tuple "ds(0) nbb dwb(6, 7)", "*MOV.i32 r8:t0, #0"
message "ds(0) nbb atest dwb(0)", "+ATEST r60:t1, r60, r0, @r60"
message "ds(0) nbb blend", "+BLEND r48:t1, r60, blend_descriptor_0.x, blend_descriptor_0.y, @r0"
tuple "ds(0) eos", "*MOV.i32 r49:t0, r8"

//--- divergent-buffer --global 2 --bind 0=u32:1 --bind 1=u32:2
// CHECK: divergent-buffer: {{.*}}error: rule C9 at 0x0 {{.*}}the buffer is 0x0 in one lane and 0x1 in another
message "ds(0) eos attr", "+LOAD.i32.ubo t1, #0.x, r60, @r0"
