// DEFINE: %{run} = malic --Xfrontend=-cl-std=CL2.0 --verify %s -o %t.o
// DEFINE: %{check} = mali-sim %t.o --global 1 --arg f32:8,0.5,2.75,-7 \
// DEFINE:   --arg f32[6] --arg f16[4] --arg i32[6] \
// DEFINE:   | FileCheck %s --match-full-lines
// RUN: %{run} --core mali-g57 -O0 && %{check}
// RUN: %{run} --core mali-g57 -O2 && %{check}
// RUN: %{run} --core mali-g52 -O2 && %{check}

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Functions from libclc, with the overloads that it lacks, and conversions.
// CHECK: arg1 = 2 10 -1 0.75 2 16777218
// CHECK: arg2 = 2 0.5005 0.75 8
// CHECK: arg3 = -1 3 2 0 255 127
kernel void library(global const float *in, global float *f, global half *h,
                    global int *i) {
  int quotient;
  float whole;
  f[0] = rint(cbrt(in[0]));
  f[1] = rint(hypot(in[0], 6));
  f[2] = remquo(in[3], 6.0f, &quotient);
  f[3] = fract(in[2], &whole);
  f[4] = whole;
  f[5] = convert_float_rtp((int)in[0] * 0x200000 + 1);

  half part;
  h[0] = cbrt((half)in[0]);
  h[1] = nextafter((half)in[1], (half)1);
  h[2] = fract((half)in[2], &part);
  h[3] = maxmag((half)in[0], (half)in[3]);

  i[0] = quotient;
  i[1] = convert_int_rte(in[2]);
  i[2] = convert_int_rtn(in[2]);
  i[3] = convert_uchar_sat(in[3]);
  i[4] = convert_uchar_sat((int)in[0] * 100);
  i[5] = convert_char_sat((uint)(int)in[3]);
}
