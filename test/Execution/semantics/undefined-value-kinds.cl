// No undefined value deletes the code around it: the last store happens.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: mali-sim %t.o --max-steps 100000 --global 1 --arg 'u32[5]' 2>&1 | FileCheck %s
// CHECK: arg0 = {{([0-9]+ ){4}7$}}
void use(global uint *p, uint x) {
  if (x & 1)
    p[x & 2] += 1;
}
kernel void k(global uint *p) {
  use(p, (uint)-1.0f);
  use(p, 12 / 0);
  int2 known = (int2)((int)1e20f, 3), mixed = (int2)(p[3], (int)1e20f);
  use(p, known.x);
  use(p, mixed.y);
  for (int i = 0; i < 2; ++i) {
    use(p, (char)(i * 1000.0f));
    use(p, convert_long(i * 1e30f));
    use(p, convert_uint4((float4)(-i)).y);
    use(p, (INT_MIN + 1 - i) / -i);
    use(p, ((int4)(5) % (int4)(i, 1, 1, 1)).y);
    use(p, 1u << 40 * i);
    int4 v = (int4)(1, 2, 3, 4);
    use(p, v[9 * i]);
    v[9 * i] = 0;
    use(p, v.x);
  }
  p[4] = 7;
}
