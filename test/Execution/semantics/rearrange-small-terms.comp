// No small term is rounded away or brought back, wherever its sum goes, and no
// factor changes places.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --bind 0=f32:1,-1e-9,1e20,1e20,1,1,1e-8 --bind 1='f32[6]' --print binding1 \
// RUN:   | %python %S/Inputs/near.py 0.01 0 0 1 1 1 1
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer In { float x, negative, a, b, y, z, small; };
layout(binding = 1) buffer Out { float r[]; };
shared float sum[2];
void main() {
  r[0] = sqrt((x + negative) - x);
  r[1] = sqrt((negative + 1) - 1);
  r[2] = (a * 1e-4) * (b * 1e-4) < 2e32 ? 1 : 0;
  r[3] = 1e-8 / tan((1 - x) + 1e-8);
  r[4] = 1 / ceil((1 - x) + small);
  sum[int(z)] = (x * y - z * z) + small;
  barrier();
  r[5] = 1e-8 / sum[int(y)];
}
