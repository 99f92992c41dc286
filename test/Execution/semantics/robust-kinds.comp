// With --robust an index does not wrap back into the buffer, an atomic outside
// gives zero, and a load does not see a store that was dropped.
// DEFINE: %{run} = mali-sim %t.o --bind 0=u32:5,6 --bind 1=u32:0x40000000,0x10000000,9,9,9,9,9,9 --bind 2=u32:3,0,0,0 | FileCheck %s
// RUN: malic --core %core --robust --verify %s -o %t.o && %{run}
// RUN: malic --core %core --robust -O0 %s -o %t.o && %{run}
// CHECK: binding0 = 5 6{{$}}
// CHECK: binding1 = 1073741824 268435456 0 0 0 0 0 6{{$}}
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uint v[]; };
layout(binding = 1) buffer R { uint wraps, wrapsVectors, r[]; };
layout(binding = 2) uniform U { uvec4 u[1]; uint unbound; };
void main() {
  uint far = wraps;
  r[0] = v[far];
  r[1] = atomicAdd(v[far + 1], 1u);
  v[2] = 8;
  r[2] = v[2];
  r[3] = v[0x40000000];
  r[4] = u[wrapsVectors].x + unbound;
  r[5] = v[1];
}
