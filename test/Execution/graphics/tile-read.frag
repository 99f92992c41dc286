#version 450
// An input attachment is the tile's old colour, read before it is replaced.
// RUN: %shade --size 1,1 --clear 0=f32:1,2,3,4 | FileCheck %s
// CHECK: target0[0,0] = 8 6 4 2{{$}}
layout(input_attachment_index = 0, binding = 0) uniform subpassInput old;
layout(location = 0) out vec4 color;

void main() { color = subpassLoad(old).wzyx * 2.0; }
