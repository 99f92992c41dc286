// Relaxed maths leaves the division of half and double correctly rounded.
// RUN: malic --core %core -cl-fast-relaxed-math %s -o %t.o
// RUN: mali-sim %t.o --arg f16:60000,60000,0.0009765625,0.00000762939453125 --arg f64:49 | FileCheck %s
// CHECK: arg0 = 1 {{[^ ]+}} 128 {{[^ ]+$}}
// CHECK: arg1 = 1{{$}}
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half *h, global double *d) {
  h[0] /= h[1];
  h[2] /= h[3];
  d[0] /= 49.0;
}
