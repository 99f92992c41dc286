// Vectors built from their own lanes, whose copies overlap.

// DEFINE: %{flags} = --core g57 -O0
// DEFINE: %{run} = malic --verify %{flags} %s -o %t.o && \
// DEFINE:   mali-sim %t.o --arg u32:1,2,3,4,5,6,7,8,9,10,11,12 --arg f16:1,2,3,4,5,6,7,8 --arg u32:5 | FileCheck %s
// RUN: %{run}
// REDEFINE: %{flags} = --core g57 -O2
// RUN: %{run}
// REDEFINE: %{flags} = --core g52 -O0
// RUN: %{run}
// REDEFINE: %{flags} = --core g52 -O2
// RUN: %{run}

// CHECK: arg0 = 2 1 4 3 6 7 8 5 10 11 12 9
// CHECK: arg1 = 3 1 2 4 7 6 5 8

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void permute(global uint4 *words, global half *halves, uint turns) {
  words[0] = words[0].yxwz;
  words[1] = words[1].yzwx;
  uint4 turning = words[2];
  for (uint i = 0; i != turns; ++i) {
    turning = turning.yzwx;
    words[2] = turning;
  }
  vstore3(vload3(0, halves).zxy, 0, halves);
  vstore3(vload3(0, halves + 4).zyx, 0, halves + 4);
}
