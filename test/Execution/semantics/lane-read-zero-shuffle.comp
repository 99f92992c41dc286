// Bifrost's CLPER takes its value from a register, so the constant 0 needs one. Neighbours swap their x, and y becomes
// 0.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --bind 0=f32:1,9,2,9,3,9,4,9 | FileCheck %s
// CHECK: binding0 = 2 0 1 0 4 0 3 0{{$}}
#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { vec2 v[]; };
void main() {
  uint i = gl_LocalInvocationIndex;
  v[i] = subgroupShuffle(vec2(v[i].x, 0.0), i ^ 1u);
}
