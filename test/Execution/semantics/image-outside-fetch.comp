// A fetch outside a texture gives zero, also where the low bits of its coordinate, layer, level or sample lie inside.
// The first lane is inside.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --bind 0=2d_array,r32ui,2x2x2,levels=2:5 --bind 1=2d,r32ui,2x2,samples=2:6 \
// RUN:   --bind 2=buffer,r32ui,2:7 --bind 3=i32:0,256,65536,-256,-1 --bind '4=u32[30]' | FileCheck %s
// CHECK: binding4 = 5 5 5 6 7 0{{( 0){24}$}}
#version 450
layout(local_size_x = 5) in;
layout(binding = 0) uniform usampler2DArray layers;
layout(binding = 1) uniform usampler2DMS samples;
layout(binding = 2) uniform usamplerBuffer texels;
layout(binding = 3) readonly buffer In { int at[]; };
layout(binding = 4) buffer Out { uint result[][6]; };
void main() {
  uint i = gl_LocalInvocationIndex;
  result[i] = uint[](texelFetch(layers, ivec3(at[i], 0, 0), 0).x, texelFetch(layers, ivec3(0, 0, at[i]), 0).x,
                     texelFetch(layers, ivec3(0), at[i]).x, texelFetch(samples, ivec2(0), at[i]).x,
                     texelFetch(texels, at[i]).x, texelFetch(layers, ivec3(0), 256).x);
}
