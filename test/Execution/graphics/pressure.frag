#version 450
// Eighty values stay live across a compare-exchange and a discard, and decide
// two colours. Coverage must stay in r60, and the first blend destroys r0-r15.
// RUN: %shade --size 2,1 --bind 0=u32[80]:iota --bind 1=u32:5 | FileCheck %s
// CHECK-DAG: target0[0,0] = 3800 3900 4000 4100
// CHECK-DAG: target1[0,0] = 760 780 800 820
// CHECK-DAG: target0[1,0] = -
// CHECK-DAG: target1[1,0] = -
// CHECK-DAG: binding1 = 6
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) volatile buffer Values { uvec4 values[20]; };
layout(binding = 1) buffer Lock { uint lock; };
layout(location = 0) out uvec4 scaled;
layout(location = 1) out uvec4 plain;

void main() {
  uvec4 live[20];
  [[unroll]] for (int i = 0; i < 20; ++i)
    live[i] = values[i];
  uint old = atomicCompSwap(lock, gl_FragCoord.x < 1.0 ? 5u : 99u, 6u);
  if (gl_FragCoord.x > 1.0)
    discard;
  scaled = plain = uvec4(0);
  [[unroll]] for (int i = 0; i < 20; ++i) {
    scaled += live[i] * old;
    plain += live[i] ^ (old - 5u);
  }
}
