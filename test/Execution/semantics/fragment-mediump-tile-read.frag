#version 310 es
// A target that is written as halves can also be read: the tile load and its conversion agree on the register format.
// The target holds (1, 2, 3, 4), which is doubled.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --size 1,1 --clear 0=f32:1,2,3,4 | FileCheck %s
// CHECK: target0[0,0] = 2 4 6 8{{$}}
precision mediump float;
layout(input_attachment_index = 0, binding = 0) uniform mediump subpassInput last;
layout(location = 0) out vec4 colour;
void main() { colour = subpassLoad(last) * 2.0; }
