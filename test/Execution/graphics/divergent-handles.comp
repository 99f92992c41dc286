#version 450
// Each lane names its own image, texture and buffer.
// RUN: %shade --bind 0[0]=1d,r32ui,4:10 --bind 0[1]=1d,r32ui,4:20 --bind 0[2]=1d,r32ui,4:30 \
// RUN:   --bind 1[0]=2d,r32f,1x1:1 --bind 1[1]=2d,r32f,2x2:2 --bind 2=sampler:nearest \
// RUN:   --bind 3[0]=u32[4] --bind 3[1]=u32[4] | FileCheck %s
// CHECK: binding0 = 11 10 10 11{{$}}
// CHECK: binding0[1] = 20 21 20 20{{$}}
// CHECK: binding0[2] = 30 30 31 30{{$}}
// CHECK: binding3 = 1110 0 1130 0{{$}}
// CHECK: binding3[1] = 0 2220 0 2210{{$}}
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 4) in;
layout(binding = 0, r32ui) uniform uimage1D images[3];
layout(binding = 1) uniform texture2D textures[2];
layout(binding = 2) uniform sampler nearest;
layout(binding = 3) buffer Results { uint values[]; } results[2];

void main() {
  int i = int(gl_LocalInvocationIndex);
  uint loaded = imageLoad(images[nonuniformEXT(i % 3)], i).x;
  imageStore(images[nonuniformEXT(i % 3)], i, uvec4(loaded + 1u));
  float texel = textureLod(nonuniformEXT(sampler2D(textures[i % 2], nearest)), vec2(0.5), 0.0).x;
  int width = textureSize(nonuniformEXT(sampler2D(textures[i % 2], nearest)), 0).x;
  results[nonuniformEXT(i % 2)].values[i] = loaded + uint(texel) * 100u + width * 1000u;
}
