// RUN: %python %S/../Inputs/run_cases.py mali-g57 %s %t | FileCheck %s

//--- half-file --registers 32
// CHECK: half-file: {{.*}}error: rule R1 at 0x8 (MOV.i32.end r16, 0x0): r16
MOV.i32 r48, 0x0
MOV.i32.end r16, 0x0

//--- undefined-address
// CHECK: undefined-address: {{.*}}error: rule R2 at 0x0 {{.*}}the address is undefined
LOAD.i32.unsigned.slot0.end @r0, r2, offset:0

//--- not-preloaded --preload 0
// CHECK: not-preloaded: {{.*}}error: rule R2 at 0x0 {{.*}}the condition is undefined
BRANCHZ.reconverge r60, offset:0
NOP.end

//--- undefined-data --arg x32[1]
// CHECK:      undefined-data: {{.*}}warning: rule R2 at 0x8 {{.*}}stores undefined data
// CHECK-NEXT: undefined-data: arg0 = {{(0x)?}}a5a5ffff
MOV.i32 r0.h0, 0xFFFFFFFF
STORE.i32.slot0.end @r0, u0, offset:0

//--- spill-of-undefined --tls 16 --arg u16[1]
// CHECK-NEXT: spill-of-undefined: arg0 = 65535
MOV.i32 r0.h0, 0xFFFFFFFF
STORE.i64.force.slot0.wait0 @r0:r1, thread_local_pointer.w0, offset:0
LOAD.i64.unsigned.slot0.wait0 @r2:r3, thread_local_pointer.w0, offset:0
STORE.i16.slot0.end @r2, u0, offset:0

//--- undefined-through-memory --tls 16
// CHECK: undefined-through-memory: {{.*}}error: rule R2 at 0x10
STORE.i32.force.slot0.wait0 @r0, thread_local_pointer.w0, offset:0
LOAD.i32.unsigned.slot0.wait0 @r2, thread_local_pointer.w0, offset:0
BRANCHZ.reconverge r2, offset:0
NOP.end

//--- last-use
// CHECK: last-use: {{.*}}error: rule L1 at 0x8 {{.*}}r60 is read after its last use
MOV.i32 r0, ^r60
MOV.i32.end r1, r60

//--- last-use-of-pair
// CHECK: last-use-of-pair: {{.*}}error: rule L1 at 0x8 {{.*}}r61
IADD.u64 r0, ^r60.w0, r58
MOV.i32.end r1, r61

//--- last-use-of-half
// CHECK: last-use-of-half: {{.*}}error: rule L1 at 0x10
IADD.v2u16 r60.h0, ^r60, 0x0
IADD.u32 r1, r60.h0, 0x0
IADD.u32.end r1, r60.h1, 0x0

//--- last-use-in-loop
// CHECK: last-use-in-loop: {{.*}}error: rule L1 at 0x0
MOV.i32 r0, ^r60
BRANCHZ.reconverge r0, offset:-2
NOP.end

//--- last-use-of-staging --arg u32[1]
// CHECK: last-use-of-staging: {{.*}}error: rule L2 at 0x8
STORE.i32.slot0 @r60, u0, offset:0
MOV.i32.end r0, ^r60

//--- last-use-in-message --validate
// CHECK: last-use-in-message: {{.*}}warning: rule L2 at 0x0
STORE.i32.slot0.end @r60, ^r60, offset:0

//--- read-too-soon --arg u32[1]
// CHECK: read-too-soon: {{.*}}error: rule H1 at 0x8 {{.*}}r0 is read before the wait
LOAD.i32.unsigned.slot1.wait0 @r0, u0, offset:0
MOV.i32.end r1, r0

//--- read-on-a-path-not-taken --arg u32[1]
// CHECK: read-on-a-path-not-taken: {{.*}}error: rule H1 at 0x18
LOAD.i32.unsigned.slot0 @r0, u0, offset:0
BRANCHZ.reconverge r60, offset:1
NOP.wait0
MOV.i32.end r1, r0

//--- read-after-indirect-branch --arg u32[1]
// CHECK: read-after-indirect-branch: {{.*}}error: rule H1 at 0x18 {{.*}}the message at 0x0
LOAD.i32.unsigned.slot0 @r0, u0, offset:0
IADD_IMM.i32 r2, program_counter.w0, #0x8
BRANCHZI.eq.absolute 0x0, r2
MOV.i32.end r1, r0

//--- write-too-soon --arg u32[1]
// CHECK: write-too-soon: {{.*}}error: rule H2 at 0x8
LOAD.i8.unsigned.slot0 @r0, u0, offset:0
MOV.i32.end r0.h1, 0x0

//--- staging-is-read-at-once --arg u32[1]
// CHECK: staging-is-read-at-once: arg0 = 7
IADD_IMM.i32 r0, 0x0, #0x7
STORE.i32.slot0 @r0, u0, offset:0
MOV.i32.end r0, 0x0
