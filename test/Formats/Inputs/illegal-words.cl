kernel void shift(global float2 *v, float s) { v[get_global_id(0)] *= s; }
kernel void convert(global half *o, global short *s) { vstore_half((float)s[0], 0, o); }
kernel void count(global uint *n) { atomic_inc(n); }
