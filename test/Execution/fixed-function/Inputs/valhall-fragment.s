// r0 to r3 are the colour.
MOV.i32 r0, 0x0
MOV.i32 r1, 0x0
MOV.i32 r2, 0x0
MOV.i32.wait r3, 0x0
OPERATION
ATEST.wait @r60, r60, r3, atest_datum.w0
BLEND.slot0.v4.f32.end @r0:r1:r2:r3, blend_descriptor_0.w0, r60, target:0x0
IADD_IMM.i32 r48, 0x0, #0x0
BRANCHZI.eq.absolute 0x0, blend_descriptor_0.w1
