#version 450
// A demoted lane counts as a helper, still serves derivatives, and stores
// nothing more.
// RUN: %shade --covered 11,10 --bind 0=u32[4] | FileCheck %s
// CHECK-DAG: target0[0,0] = 1 0 0 1
// CHECK-DAG: target0[1,0] = -
// CHECK-DAG: target0[0,1] = 1 1 0 1
// CHECK-DAG: target0[1,1] = -
// CHECK-DAG: binding0 = 3 1 3 0{{$}}
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) buffer Marks { uint marks[]; };
layout(location = 0) out vec4 color;

void main() {
  int pixel = int(gl_FragCoord.x) + 2 * int(gl_FragCoord.y);
  float before = float(helperInvocationEXT());
  marks[pixel] = 1u;
  if (pixel == 1)
    demote;
  marks[pixel] = 3u;
  color = vec4(dFdxFine(float(helperInvocationEXT())), dFdxFine(before), before, 1);
}
