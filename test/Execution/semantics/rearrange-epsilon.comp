// A small term that keeps a divisor from zero is not rounded away, and equal
// products cancel under a root. With x = 1, e = 1e-8 and a = b = 1.1, the
// quotients are 1e8 and the root is 0.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --bind 0=f32:1,1e-8,1.1,1.1 --bind '1=f32[6]' --print binding1 \
// RUN:   | %python %S/Inputs/near.py 0.001 1e8 1e8 1e8 0 1e8 1e20
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) uniform U { float x, e, a, b; };
layout(binding = 1) buffer B { float r[]; };
void main() {
  r[0] = 1.0 / (1.0 - x + 1e-8);
  r[1] = 1.0 / ((x - 1.0) + e);
  r[2] = 1.0 / (dot(vec2(x, a), vec2(a, -x)) + e);
  r[3] = sqrt(a * a - b * b);
  r[4] = 1.0 / mix(1.0, 1e-8, x);
  float large = 1e12 / e;
  r[5] = (large * 1e-20) * large;
}
