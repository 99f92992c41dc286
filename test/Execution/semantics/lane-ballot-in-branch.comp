// A ballot in a branch sees that branch's lanes, although an earlier one is still in its register.
// RUN: malic --core %core --verify %s -o %t.o && mali-sim %t.o --bind 0=u32:1,0,1,0 | FileCheck %s
// CHECK: binding0 = 5 15 5 15{{$}}
#version 450
#extension GL_KHR_shader_subgroup_ballot : enable
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint v[]; };
void main() {
  uint chosen = v[gl_LocalInvocationIndex], lanes = subgroupBallot(true).x;
  if (chosen != 0)
    lanes = subgroupBallot(true).x;
  v[gl_LocalInvocationIndex] = lanes;
}
