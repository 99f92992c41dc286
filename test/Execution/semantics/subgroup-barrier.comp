// The lanes meet at a subgroup barrier, though both sides of it test the same
// condition. Odd lanes read what even lanes wrote, and the other way round.
// RUN: malic --core %core --emit-llvm %s -o %t.ll
// RUN: malic --core %core %t.ll -o %t.o
// RUN: mali-sim %t.o --bind '0=u32[4]' | FileCheck %s
// CHECK: binding0 = 21 110 23 112{{$}}
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint v[]; };
shared uint even[4], odd[4];
void main() {
  uint i = gl_LocalInvocationIndex;
  bool isOdd = (i & 1) != 0;
  if (isOdd)
    odd[i] = 20 + i;
  else
    even[i] = 10 + i;
  subgroupBarrier();
  if (isOdd)
    v[i] = 100 + even[i ^ 1];
  else
    v[i] = odd[i ^ 1];
}
