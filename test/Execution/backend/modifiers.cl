// Swizzles, signs and clamps on pairs of halves and on bytes, every lane
// different. Each leaves the instruction that it is folded out of.

// DEFINE: %{flags} = --core g57 -O2
// DEFINE: %{run} = malic --verify %{flags} %s -o %t.o && \
// DEFINE:   mali-sim %t.o --arg f16[12] --arg i32[6] --arg f16:0.25,-0.5 --arg i8:1,-2,3,-4 --arg f32:3,0,0,0,0,0,0,5 | FileCheck %s
// RUN: %{run}
// REDEFINE: %{flags} = --core g52 -O2
// RUN: %{run}
// REDEFINE: %{flags} = --core g72 -O0
// RUN: %{run}

// CHECK: arg0 = 0.75 0.75 0.75 -0.75 0.125 -0.25 1 0.5 -0.25 -0.5 0.25 0.25
// CHECK: arg1 = -6 250 12 1 67305985 22

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void modifiers(global half2 *h, global int *i, half2 x, char4 b,
                      float8 f) {
  h[0] = clamp(fabs(x) + fabs(x.yx), (half2)0, (half2)1);
  h[1] = x - x.yx;
  h[2] = -x.yy * x;
  h[3] = clamp(-x.yx * (half2)(4, -2), (half2)-1, (half2)1);
  h[4] = -fabs(x);
  h[5] = x.yx < x ? x : x.yx;
  i[0] = b.y + b.w;
  i[1] = (uchar)b.y + b.w;
  i[2] = b.z * -b.w;
  i[3] = b.w < b.y;
  i[4] = as_int(abs(-b.wzyx).wzyx);
  // Two distant uniforms and a literal.
  i[5] = fma(f.s0, f.s7, 7.25f);
}
