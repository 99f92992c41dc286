#version 450
// Samples of multisampled images and textures, alone and in arrays.
// RUN: %shade --bind 0=2d,r32ui,2x2,samples=4 --bind 1=2d_array,r32ui,1x2x2,samples=2 \
// RUN:   --bind 2=2d,r32ui,1x1,samples=4:iota --bind 2=sampler:nearest \
// RUN:   --bind 3=u32[16] --print binding3 | FileCheck %s
// CHECK: binding3 = 13 12 11 10 23 22 21 20 0 1 2 3 42 42 42 42{{$}}
layout(local_size_x = 4) in;
layout(binding = 0, r32ui) coherent uniform uimage2DMS image;
layout(binding = 1, r32ui) coherent uniform uimage2DMSArray layered;
layout(binding = 2) uniform usampler2DMS sampled;
layout(binding = 3) buffer Results { uint results[4][4]; };

void main() {
  int i = int(gl_LocalInvocationIndex), other = 3 - i;
  imageStore(image, ivec2(1, 1), i, uvec4(10 + i));
  imageStore(layered, ivec3(0, 1, i / 2), i % 2, uvec4(20 + i));
  memoryBarrierImage();
  barrier();
  results[0][i] = imageLoad(image, ivec2(1, 1), other).x;
  results[1][i] = imageLoad(layered, ivec3(0, 1, other / 2), other % 2).x;
  results[2][i] = texelFetch(sampled, ivec2(0), i).x;
  results[3][i] = textureSamples(sampled) * 10 + imageSamples(layered);
}
