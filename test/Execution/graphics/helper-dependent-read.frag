#version 450
// One pixel is covered. Its helpers must do the first read, since .y of it is a
// coordinate of the second and so decides the level: 0.5 a pixel is level 1.
// RUN: %shade --covered 10,00 --varying 0=f32:0,0 --ddx 0=f32:0.5,0 --ddy 0=f32:0,0.5 \
// RUN:   --bind 0=2d,rg32f,2x2:9,0.75,9,0.25 --bind 0=sampler:nearest \
// RUN:   --bind 1=2d,r32f,4x4,levels=3:iota --bind 1=sampler:nearest | FileCheck %s
// CHECK:      target0[0,0] = 17 0 0 1
// CHECK-NEXT: target0[1,0] = -
layout(location = 0) in vec2 uv;
layout(binding = 0) uniform sampler2D first;
layout(binding = 1) uniform sampler2D second;
layout(location = 0) out vec4 color;

void main() { color = texture(second, vec2(texture(first, uv).y, 0.25)); }
