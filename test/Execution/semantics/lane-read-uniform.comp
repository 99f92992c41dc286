// A lane read takes its value from a register, also when that is a uniform, a constant or the lane's number.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --push u32:5 --bind '0=u32[8]' | FileCheck %s
// RUN: malic --core %core -O0 %s -o %t.o
// RUN: mali-sim %t.o --push u32:5 --bind '0=u32[8]' | FileCheck %s
// CHECK: binding0 = 5 3 1 0 5 3 0 0{{$}}
#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 2) in;
layout(push_constant) uniform P { uint u; };
layout(binding = 0) buffer B { uvec4 v[]; };
void main() { v[gl_LocalInvocationIndex] = subgroupShuffleXor(uvec4(u, 3, gl_SubgroupInvocationID, 0), 1u); }
