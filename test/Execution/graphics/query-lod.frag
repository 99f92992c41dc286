#version 450
// Eight texels a pixel are level 3, of which the texture has only 0 to 2.
// RUN: %shade --size 1,1 --varying 0=f32:0,0 --ddx 0=f32:2,0 \
// RUN:   --bind 0=2d,r32f,4x4,levels=3 --bind 0=sampler:linear,mip=linear | FileCheck %s
// CHECK: target0[0,0] = 2 3 1 1{{$}}
layout(location = 0) in vec2 uv;
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;

void main() {
  color = vec4(textureQueryLod(image, uv), textureQueryLod(image, uv / 4.0));
}
