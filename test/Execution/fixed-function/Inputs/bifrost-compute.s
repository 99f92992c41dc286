// Argument 0 receives r0 to r3. Argument 1 fills r0 to r7 beforehand, and
// u2 and u3 are left for sources.
ds(0) nbb load ncph dwb(0)
{
    *NOP t0
    +LOAD.i128 t1, u1.w0, u1.w1, @r0
}
ds(0) nbb load ncph dwb(0)
{
    *NOP t0
    +MOV.i32 r8:t1, u1.w0
    *MOV.i32 r9:t0, u1.w1
    +NOP t1
    *NOP t0
    +IADD.s32 t1, r8, 0x00000010
    *NOP t0
    +LOAD.i128 t1, t1, r9, @r4
}
OPERATION
ds(0) eos store
{
    *NOP t0
    +STORE.i128 t1, u0.w0, u0.w1, @r0
}
