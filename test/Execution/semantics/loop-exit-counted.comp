// A lane that returns in a later trip counts in those before, although nothing
// uses its own results.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: mali-sim %t.o --bind 0=u32:1,9,2,9 --push u32:4 | FileCheck %s
// CHECK: binding0 = 1 4322 2 4322{{$}}
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : enable
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint v[]; };
layout(push_constant) uniform P { uint trips; };
void main() {
  uint last = v[gl_LocalInvocationIndex], digits = 0;
  for (uint i = 0; i < trips; i++) {
    if (i == last)
      return;
    digits = digits * 10 + subgroupAdd(1u);
  }
  v[gl_LocalInvocationIndex] = digits;
}
