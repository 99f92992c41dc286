#version 450
// Varyings that share a location, are read in part, or lie beyond the reach of
// the short forms.
// RUN: %shade --size 1,1 --varying 0=f32:1,2,3,4 --varying 3=f32:5,6,7,8 \
// RUN:   --varying 20=f32:9,10,11 --varying 21=i32:-12,13 | FileCheck %s
// CHECK: target0[0,0] = 2 4 8 11{{$}}
// CHECK: target1[0,0] = -12 13{{$}}
layout(location = 0) in vec2 low;
layout(location = 0, component = 2) in vec2 high;
layout(location = 3) in vec4 whole;
layout(location = 20) in vec3 distant;
layout(location = 21) flat in ivec2 integers;
layout(location = 0) out vec4 color;
layout(location = 1) out ivec2 copy;

void main() {
  color = vec4(low.y, high.y, whole.w, distant.z);
  copy = integers;
}
