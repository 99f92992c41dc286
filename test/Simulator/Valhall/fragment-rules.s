// RUN: %python %S/../Inputs/run_cases.py mali-g57 %s %t | FileCheck %s

//--- correct --stage fragment --validate
// CHECK: correct: ok
LD_VAR_BUF_IMM.f32.slot0.v4.src_f32.center.store.wait0126 @r0:r1:r2:r3, r61, index:0x0
ATEST.wait @r60, r60, r3, atest_datum.w0
BLEND.slot0.v4.f32.end @r0:r1:r2:r3, blend_descriptor_0.w0, r60, target:0x0
IADD_IMM.i32 r48, 0x0, #0x0
BRANCHZI.eq.absolute 0x0, blend_descriptor_0.w1

//--- coverage --stage fragment
// CHECK: coverage: {{.*}}error: rule R3 at 0x8
MOV.i32.wait r0, r60
ATEST.end @r60, r0, 0x0, atest_datum.w0

//--- colour --stage fragment
// CHECK: colour: {{.*}}error: rule R3 at 0x10 {{.*}}from r0
NOP.wait
ATEST.wait0 @r60, r60, 0x0, atest_datum.w0
BLEND.slot0.v4.f32.end @r4:r5:r6:r7, blend_descriptor_0.w0, r60, target:0x0
IADD_IMM.i32 r48, 0x0, #0x0
BRANCHZI.eq.absolute 0x0, blend_descriptor_0.w1

//--- across-blend --stage fragment
// CHECK: across-blend: {{.*}}error: rule R3 at 0x28 {{.*}}r15 does not survive
MOV.i32.wait r15, 0x0
ATEST.wait0 @r60, r60, 0x0, atest_datum.w0
BLEND.slot0.v4.f32 @r0:r1:r2:r3, blend_descriptor_0.w0, r60, target:0x2
IADD_IMM.i32 r48, program_counter.w0, #0x8
BRANCHZI.eq.absolute 0x0, blend_descriptor_0.w1
MOV.i32.end r0, r15

//--- varyings --stage fragment
// CHECK: varyings: {{.*}}error: rule H4 at 0x10
LD_VAR_BUF_IMM.f32.slot0.src_f32.center.store @r0, r61, index:0x0
LD_VAR_BUF_IMM.f32.slot0.src_f32.center.retrieve @r1, r61, index:0x0
LD_VAR_BUF_IMM.f32.slot0.src_f32.center.store.end @r2, r61, index:0x0

//--- varyings-on-two-sides --stage fragment --varying 0=f32:1
// CHECK: varyings-on-two-sides: {{.*}}error: rule H4 at 0x18 {{.*}}load at 0x8
BRANCHZ.reconverge r59.h0, offset:2
LD_VAR_BUF_IMM.f32.slot0.src_f32.center.store @r0, r61, index:0x0
BRANCHZ.eq.reconverge 0x0, offset:1
LD_VAR_BUF_IMM.f32.slot0.src_f32.center.store.reconverge @r0, r61, index:0x0
NOP.end

//--- older-depth --stage fragment
// CHECK: older-depth: {{.*}}error: rule H6 at 0x0
ATEST.end @r60, r60, 0x0, atest_datum.w0

//--- older-colour --stage fragment
// CHECK: older-colour: {{.*}}error: rule H7 at 0x10 {{.*}}slot 7
NOP.wait0126
ATEST.wait0 @r60, r60, 0x0, atest_datum.w0
BLEND.slot0.v4.f32.end @r0:r1:r2:r3, blend_descriptor_0.w0, r60, target:0x0

//--- before-atest --stage fragment
// CHECK: before-atest: {{.*}}error: rule H8 at 0x10
NOP.wait
LD_VAR_BUF_IMM.f32.slot1.src_f32.center.store @r0, r61, index:0x0
ATEST.end @r60, r60, 0x0, atest_datum.w0

//--- after-atest --stage fragment
// CHECK: after-atest: {{.*}}error: rule H8 at 0x10
NOP.wait
ATEST @r60, r60, 0x0, atest_datum.w0
LD_VAR_BUF_IMM.f32.slot1.src_f32.center.store.end @r0, r61, index:0x0

//--- after-atest-discard --stage fragment --validate
// CHECK: after-atest-discard: {{.*}}warning: rule H8 at 0x10
NOP.wait
ATEST.discard @r60, r60, 0x0, atest_datum.w0
LD_VAR_BUF_IMM.f32.slot1.src_f32.center.store.end @r0, r61, index:0x0

//--- discard-in-compute
// CHECK: discard-in-compute: {{.*}}error: rule C6 at 0x0
DISCARD.f32.eq.end r60, r60

//--- flow-in-compute
// CHECK: flow-in-compute: {{.*}}error: rule C6 at 0x0
NOP.discard
NOP.end

//--- helpers-ended --stage fragment
// CHECK: helpers-ended: {{.*}}error: rule C7 at 0x8
NOP.discard
CLPER.i32.subgroup4.end r0, r59, 0x0.b0

//--- skipped-result --stage fragment --covered 10,00 --bind 0=2d,r32f,1x1 --bind 0=sampler:nearest
// CHECK: skipped-result: {{.*}}error: rule C7 at 0x18 {{.*}}helper lane 1
MOV.i32 r0, 0x0
MOV.i32 r1, 0x0
TEX_SINGLE.slot0.skip.f.32.r.2d.zero.wait0 @r2, @r0:r1, 0x0
BRANCHZ.reconverge r2, offset:0
NOP.end

//--- no-atest --stage fragment
// CHECK: no-atest: {{.*}}error: rule C8 at 0x8
NOP.wait
BLEND.slot0.v4.f32.end @r0:r1:r2:r3, blend_descriptor_0.w0, r60, target:0x0
