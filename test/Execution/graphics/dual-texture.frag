#version 450
// Two samples at one coordinate, which Bifrost makes one message. Most of the
// first result is dead and the second is used at once.
// RUN: %shade --size 1,1 --varying 0=f32:0.25,0.25 \
// RUN:   --bind 0=2d,rgba32f,1x1:1,2,3,4 --bind 0=sampler:nearest \
// RUN:   --bind 1=2d,rgba32f,1x1:10,20,30,40 --bind 1=sampler:nearest | FileCheck %s
// CHECK: target0[0,0] = 800 300 40.25 2{{$}}
layout(location = 0) in vec2 uv;
layout(binding = 0) uniform sampler2D first;
layout(binding = 1) uniform sampler2D second;
layout(location = 0) out vec4 color;

void main() {
  vec4 a = texture(first, uv), b = texture(second, uv);
  color = vec4(b.wz * b.yx, b.w + uv.x, a.y);
}
