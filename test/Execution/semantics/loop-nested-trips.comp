// Lanes that leave an inner loop early wait for the rest before the next trip of
// the outer one. Each digit counts the lanes of a trip.
// DEFINE: %{run} = mali-sim %t.o --bind 0=u32:1,2,1,2 | FileCheck %s
// RUN: malic --core %core --verify %s -o %t.o && %{run}
// RUN: malic --core %core -O0 %s -o %t.o && %{run}
// RUN: malic --core %core -O0 --emit-llvm %s -o %t.ll
// RUN: llc -march=mali -mcpu=%core -filetype=obj %t.ll -o %t.o && %{run}
// CHECK: binding0 = 44 4242 44 4242{{$}}
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : enable
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint v[]; };
void main() {
  uint trips = v[gl_LocalInvocationIndex], digits = 0, i = 0;
  while (i < 2) {
    i++;
    uint j = 0;
    while (j++ < trips)
      digits = digits * 10 + subgroupAdd(1u);
  }
  v[gl_LocalInvocationIndex] = digits;
}
