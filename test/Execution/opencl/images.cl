// DEFINE: %{run} = malic  --verify %s -o %t.o
// DEFINE: %{check} = mali-sim %t.o --global 1 \
// DEFINE:   --arg 2d,rgba32f,2x2:iota --arg sampler:nearest,repeat \
// DEFINE:   --arg 2d,rgba32i,1x1 --arg f32[5] \
// DEFINE:   | FileCheck %s --match-full-lines
// RUN: %{run} --core mali-g57 -O0 && %{check}
// RUN: %{run} --core mali-g57 -O2 && %{check}
// RUN: %{run} --core mali-g52 -O2 && %{check}

constant sampler_t Smooth = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE;
constant sampler_t Bordered = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;

// CHECK: arg2 = 2 2 -1 1
// CHECK: arg3 = 12 4 6 0 9
kernel void images(read_only image2d_t in, sampler_t repeating,
                   write_only image2d_t out, global float *values) {
  values[0] = read_imagef(in, (int2)(1, 1)).x;
  values[1] = read_imagef(in, repeating, (float2)(1.75f, 0.25f)).x;
  values[2] = read_imagef(in, Smooth, (float2)(1, 1)).x;
  values[3] = read_imagef(in, Bordered, (int2)(2, 1)).y;
  values[4] = read_imagef(in, Bordered, (int2)(0, 1)).y;
  write_imagei(out, (int2)(0, 0),
               (int4)(get_image_dim(in), -get_image_width(out),
                      get_image_channel_data_type(in) == CLK_FLOAT));
}
