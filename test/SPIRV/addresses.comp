/*
DEFINE: %{run} = mali-sim %t.o --bind 0=i32[8]:iota --bind 1=i32[4] \
DEFINE:   --push i32:-2 | FileCheck %s
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
*/
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) readonly buffer In { int inputs[]; };
layout(binding = 1) buffer Out { int outputs[]; };
layout(push_constant) uniform Push { int start; };
shared int cells[8];

// The common part of the indices is negative, and no access is at it.
void main() {
  int i = int(gl_LocalInvocationID.x), j = start + i;
  cells[j + 2] = 100 * inputs[j + 3] + 10 * inputs[j + 2] + inputs[j + 5];
  cells[j + 6] = 1000;
  barrier();
  // CHECK: binding1 = 1436 1325 1214 1103
  outputs[i] = cells[5 - j] + cells[1 - j];
}
