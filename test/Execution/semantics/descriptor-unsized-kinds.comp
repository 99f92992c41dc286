// Arrays without a length, two of a kind among them, have as many elements as
// are bound, also for their sizes.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: mali-sim %t.o --bind 0=u32:100,0,0,0,0,0,0 --bind '1[100]=2d,r32ui,3x1:11' --bind '1[100]=sampler:nearest' \
// RUN:   --bind '2[100]=2d,r32ui,5x1:22' --bind '2[100]=sampler:nearest' --bind '3[100]=u32:33' \
// RUN:   --bind '4[100]=2d,r32ui,1x1:44' --bind '5[100]=u32[6]' --push u32:1 --print binding0 | FileCheck %s
// CHECK: binding0 = 100 11 22 34 44 35 6{{$}}
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uint i, r[]; };
layout(binding = 1) uniform usampler2D first[];
layout(binding = 2) uniform usampler2D second[];
layout(binding = 3) uniform U { uint x; } blocks[];
layout(binding = 4, r32ui) uniform uimage2D images[];
layout(binding = 5) buffer S { uint x[]; } buffers[];
layout(push_constant) uniform P { uint one; };
void main() {
  r[0] = texelFetch(first[i], ivec2(0), 0).x;
  r[1] = textureLod(second[i], vec2(0), 0).x;
  r[2] = blocks[i].x + one;
  r[3] = imageLoad(images[i], ivec2(0)).x;
  r[4] = 10 * textureSize(first[i], 0).x + textureSize(second[i], 0).x;
  r[5] = buffers[i].x.length();
}
