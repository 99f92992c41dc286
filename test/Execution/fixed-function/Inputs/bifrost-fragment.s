// r0 to r3 are the colour.
ds(0) nbb ncph dwb(6, 7)
{
    *MOV.i32 r0:t0, #0
    +MOV.i32 r1:t1, t
    *MOV.i32 r2:t0, #0
    +MOV.i32 r3:t1, t
    *NOP t0
    +NOP t1
}
OPERATION
ds(0) nbb atest ncph dwb(0, 6, 7)
{
    *NOP t0
    +ATEST r60:t1, r60, r3, @r60
}
ds(0) eos blend
{
    *NOP t0
    +BLEND r48:t1, r60, blend_descriptor_0.x, blend_descriptor_0.y, @r0
}
