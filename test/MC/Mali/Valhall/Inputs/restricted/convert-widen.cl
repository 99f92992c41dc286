// In Arm's table, S32_TO_F32 and U32_TO_F32 of v9 and v10 cannot widen their source.
kernel void k(global half *o, global short *s, global ushort *u) {
  vstore_half((float)s[0], 0, o);
  vstore_half((float)u[0], 1, o);
}
