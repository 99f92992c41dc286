// RUN: %python %S/../Inputs/run_cases.py mali-g57 %s %t | FileCheck %s

//--- lowest-first --global 4 --trace
// The lanes leave the loop one by one, and meet again after it.
// CHECK:      lowest-first: warp 0 lanes 000f at 0x0
// CHECK-NEXT: lanes 000e at 0x8
// CHECK-NEXT: lanes 000e at 0x10
// CHECK-NEXT: lanes 000c at 0x8
// CHECK-NEXT: lanes 000c at 0x10
// CHECK-NEXT: lanes 0008 at 0x8
// CHECK-NEXT: lanes 0008 at 0x10
// CHECK-NEXT: lanes 000f at 0x18
BRANCHZ.eq.reconverge r60, offset:2
IADD_IMM.i32 r60, r60, #0xFFFFFFFF
BRANCHZ.reconverge r60, offset:-2
NOP.end

//--- lanes --global 6 --trace
// CHECK: lanes: {{.*}}CLPER{{.*}} = 00000002 00000003 00000000 00000001 ffffffff ffffffff
// CHECK: lanes: {{.*}}CLPER{{.*}} = 00000001 00000001 00000001 00000001 00000005 00000005
// CHECK: lanes: {{.*}}WMASK{{.*}} = 0000003e 0000003e
CLPER.i32.xor.umax r0, r60, 0x3020100.b2
CLPER.i32.subgroup4 r0, r60, 0x3020100.b1
WMASK.end r0, r60

//--- exchange --global 32 --local 32 --wls 4 --arg u32[1]
// CHECK: exchange: arg0 = 32
STORE.i32.slot0.wait0 @r61, workgroup_local_pointer.w0, offset:0
BARRIER.slot7.wait
ATOM1_RETURN.i32.slot0.ainc.wait0 @, workgroup_local_pointer.w0, offset:0x0
BARRIER.slot7.wait
LOAD.i32.unsigned.slot0.wait0 @r0, workgroup_local_pointer.w0, offset:0
ATOM.i32.slot0.aumin.wait0 @r0, u0, offset:0x0
STORE.i32.slot0.end @r0, u0, offset:0

//--- pending-at-barrier --wls 4
// CHECK: pending-at-barrier: {{.*}}error: rule H5 at 0x8 {{.*}}slot 1
STORE.i32.slot1 @r60, workgroup_local_pointer.w0, offset:0
BARRIER.slot7.wait
NOP.end

//--- barrier-ends
// CHECK: barrier-ends: {{.*}}error: rule H5 at 0x0
BARRIER.slot7.end

//--- barrier-without-wait
// CHECK: barrier-without-wait: {{.*}}error: rule H5 at 0x8
BARRIER.slot7
MOV.i32.wait r0, 0x0
NOP.end

//--- target
// CHECK: target: {{.*}}error: rule C1 at 0x0
BRANCHZ.reconverge r60, offset:1
NOP.end

//--- indirect-target
// CHECK: indirect-target: {{.*}}error: rule C1 at 0x8 {{.*}}0x14
IADD_IMM.i32 r0, program_counter.w0, #0xC
BRANCHZI.eq.absolute 0x0, r0
NOP.end

//--- no-end
// CHECK: no-end: {{.*}}error: rule C2 at 0x10
BRANCHZ.reconverge r60, offset:1
NOP.end
NOP

//--- split --global 2
// CHECK: split: {{.*}}warning: rule C3 at 0x0
BRANCHZ r60, offset:1
NOP.reconverge
NOP.end

//--- join --global 2
// CHECK: join: {{.*}}warning: rule C4 at 0x8
BRANCHZ.reconverge r60, offset:1
NOP
NOP.end

//--- break --global 2
// The thread that leaves first still waits for the other at the barrier.
// CHECK:     break: {{.*}}warning: rule C4 at 0x8
// CHECK-NOT: break: {{.*}}error
BRANCHZ.reconverge r60, offset:1
BRANCHZ.eq 0x0, offset:2
IADD_IMM.i32 r60, r60, #0xFFFFFFFF
BRANCHZ.eq.reconverge 0x0, offset:-4
BARRIER.slot7.wait
NOP.end

//--- divergent-barrier --global 2
// CHECK: divergent-barrier: {{.*}}error: rule C5 at 0x8 {{.*}}lane 1
BRANCHZ.reconverge r60, offset:1
BARRIER.slot7.wait
NOP.end

//--- missed-barrier --global 16,2 --local 16,2
// CHECK: missed-barrier: {{.*}}error: rule C5 at 0x8 {{.*}}warp 1
BRANCHZ.reconverge r61, offset:1
BARRIER.slot7.wait
NOP.end

//--- fragment-barrier --stage fragment
// CHECK: fragment-barrier: {{.*}}error: rule C5 at 0x0
BARRIER.slot7.wait
NOP.end

//--- merged-barrier --merge-workgroups
// CHECK: merged-barrier: {{.*}}error: rule C5 at 0x0
BARRIER.slot7.wait
NOP.end

//--- endless --max-steps 1000
// CHECK: endless: {{.*}}error: rule S at 0x0 {{.*}}step limit of 1000
BRANCHZ.eq.reconverge 0x0, offset:-1
