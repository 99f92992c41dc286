// In Arm's table, a 64-bit left shift cannot widen a word (w0).
kernel void scale(global float2 *v, float s) { v[get_global_id(0)] *= s; }
