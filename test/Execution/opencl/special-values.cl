// DEFINE: %{run} = malic  --verify %s -o %t.o
// DEFINE: %{check} = mali-sim %t.o --global 1 --arg f32:0,-0,inf,-inf,nan,-1,0.5 \
// DEFINE:   --arg f32[8] --arg f32[8] --arg f32[6] --arg i32[6] \
// DEFINE:   | FileCheck %s --match-full-lines
// RUN: %{run} --core mali-g57 -O0 && %{check}
// RUN: %{run} --core mali-g57 -O2 && %{check}
// RUN: %{run} --core mali-g52 -O2 && %{check}

// CHECK: arg1 = 0 inf 1 -inf inf -0 1 -1
// CHECK: arg2 = 1 1 -inf -inf 0 1 -1 -0
// CHECK: arg3 = 3.1415927 -0 2.3561945 -1.5707964 -0 inf
// CHECK: arg4 = 1 1 1 1 1 1
kernel void specials(global const float *in, global float *a, global float *b,
                     global float *c, global int *nans) {
  float zero = in[0], minus_zero = in[1], inf = in[2], minus_inf = in[3];
  float nan = in[4], minus_one = in[5], fraction = in[6];
  vstore8((float8)(exp(minus_inf), exp(inf), exp(zero), log(zero), log(inf),
                   sin(minus_zero), cos(zero), tanh(minus_inf)),
          0, a);
  vstore8((float8)(pow(nan, zero), pow(minus_one, inf),
                   pow(minus_zero, minus_one), pow(minus_inf, -minus_one),
                   pow(fraction, inf), pow(-minus_one, nan),
                   pow(minus_one, minus_one), pow(minus_inf, minus_one)),
          0, b);
  vstore3((float3)(atan2(zero, minus_zero), atan2(minus_zero, zero),
                   atan2(inf, minus_inf)),
          0, c);
  vstore3((float3)(atan(minus_inf), sqrt(minus_zero), rsqrt(zero)), 1, c);
  vstore3(-isnan((float3)(log(minus_one), sin(inf), pow(nan, 2))), 0, nans);
  vstore3(-isnan((float3)(pow(minus_one, fraction), exp(nan), asin(inf))), 1,
          nans);
}
