// Argument 0 receives r8 to r11, argument 1 fills r0 to r7, and u4 and u5 are
// left for a pair of handles.
LOAD.i128.unsigned.slot0 @r0:r1:r2:r3, u2, offset:0
LOAD.i128.unsigned.slot0 @r4:r5:r6:r7, u2, offset:16
LOAD.i128.unsigned.slot0.wait0 @r8:r9:r10:r11, u0, offset:0
OPERATION
STORE.i128.slot0.end @r8:r9:r10:r11, u0, offset:0
