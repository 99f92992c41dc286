#version 450
// The lanes of one quad sample different textures, yet at the level that the
// whole quad gives: two texels a pixel, so level 1, or 2 with the bias. They
// also read different elements of a varying.
// RUN: %shade --varying 0=f32:0,0 --ddx 0=f32:0.5,0 --ddy 0=f32:0,0.5 \
// RUN:   --varying 1=f32:5 --varying 2=f32:6 \
// RUN:   --bind 0[0]=2d,r32f,4x4,levels=3:iota --bind 0[0]=sampler:nearest \
// RUN:   --bind 0[1]=2d,r32f,4x4,levels=3:-1 --bind 0[1]=sampler:nearest | FileCheck %s
// CHECK:      target0[0,0] = 16 20 5 1
// CHECK-NEXT: target0[1,0] = -1 -1 6 1
// CHECK-NEXT: target0[0,1] = 18 20 5 1
// CHECK-NEXT: target0[1,1] = -1 -1 6 1
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec2 uv;
layout(location = 1) in float pair[2];
layout(binding = 0) uniform sampler2D textures[2];
layout(location = 0) out vec4 color;

void main() {
  int i = int(gl_FragCoord.x);
  color = vec4(texture(textures[nonuniformEXT(i)], uv).x,
               texture(textures[nonuniformEXT(i)], uv, 1.0).x, pair[i], 1);
}
