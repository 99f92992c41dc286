// A signed target keeps its sign when it is read, whether or not the shader writes it.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --size 1,1 --clear 0=i32:-1,2,-3,4 --clear 1=i32:-10,-10,-10,-10 | FileCheck %s
// CHECK: target0[0,0] = -11 -8 -13 -6{{$}}
#version 450
layout(input_attachment_index = 0, binding = 0) uniform isubpassInput own;
layout(input_attachment_index = 1, binding = 1) uniform isubpassInput other;
layout(location = 0) out ivec4 colour;
void main() { colour = subpassLoad(own) + subpassLoad(other); }
