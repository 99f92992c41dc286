/*
DEFINE: %{run} = mali-sim %t.o --bind 0=i32[8] --bind 1=i32[4] | \
DEFINE:   FileCheck %s --match-full-lines
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
*/
#version 450
#extension GL_EXT_null_initializer : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer A { int reversed[]; };
layout(binding = 1) buffer B { int sum, least, winners, bits; };

struct Cell { bool odd; ivec3 v; };
shared Cell cells[8];
shared int totals[3] = {};

void main() {
  int i = int(gl_LocalInvocationIndex);
  cells[i] = Cell((i & 1) != 0, ivec3(i, 10 * i, 100 * i));
  atomicAdd(totals[0], i);
  atomicMin(totals[1], 2 - i);
  if (atomicCompSwap(totals[2], 0, i + 1) == 0)
    atomicAdd(winners, 1);
  atomicOr(bits, 1 << i);
  barrier();
  // CHECK: binding0 = 700 60 500 40 300 20 100 0
  Cell other = cells[7 - i];
  reversed[i] = other.odd ? other.v.z : other.v.y;
  // CHECK: binding1 = 28 -5 1 255
  if (i == 0) {
    sum = totals[0];
    least = totals[1];
  }
}
