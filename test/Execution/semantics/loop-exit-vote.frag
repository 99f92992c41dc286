// A loop that only decides which lanes vote together is not dead code. Each
// pixel has a trip of its own, so only the second sees an odd column.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: mali-sim %t.o --max-steps 100000 --size 2,1 | FileCheck %s
// CHECK: target0[0,0] = 0{{$}}
// CHECK: target0[1,0] = 1{{$}}
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
layout(location = 0) out uint odd;
void main() {
  uint column = uint(gl_FragCoord.x);
  for (;;)
    if (subgroupBroadcastFirst(column) == column) {
      odd = uint(subgroupAny(column == 1));
      break;
    }
}
