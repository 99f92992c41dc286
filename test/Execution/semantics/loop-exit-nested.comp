// Code before a return belongs to the trips of both loops, and a loop before a
// break to the trip of the outer one. Lanes with one key count each other.
// DEFINE: %{run} = mali-sim %t.o --max-steps 100000 --bind 0=u32:3,0,3,1 | FileCheck %s
// RUN: malic --core %core --verify %s -o %t.o && %{run}
// RUN: malic --core %core -O0 %s -o %t.o && %{run}
// CHECK: binding0 = 442 421 442 421{{$}}
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint v[]; };
uint find(uint key) {
  for (uint high = 0; high < 2; ++high)
    for (uint low = 0; low < 2; ++low)
      if (2 * high + low == key)
        return subgroupAdd(1u);
  return 0;
}
void main() {
  uint key = v[gl_LocalInvocationIndex], sum = find(key);
  for (uint i = 0;; ++i)
    if (i == key) {
      [[dont_unroll]] for (uint j = 0; j < 2; ++j)
        sum += subgroupAdd(10u);
      break;
    }
  v[gl_LocalInvocationIndex] = sum + subgroupAdd(100u);
}
