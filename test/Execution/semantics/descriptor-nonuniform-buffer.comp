// A descriptor index must be equal across a warp (rule C9), for uniform buffers too. So either no buffer load takes
// its handle from a register, or a loop serves one index at a time.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --bind '0[0]=u32:10' --bind '0[1]=u32:20' --bind '1=u32[4]' | FileCheck %s
// CHECK: binding1 = 10 20 10 20{{$}}
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 4) in;
layout(binding = 0) uniform U { uint x; } u[2];
layout(binding = 1) buffer B { uint v[]; };
void main() {
  uint i = gl_LocalInvocationIndex;
  v[i] = u[nonuniformEXT(i & 1)].x;
}
