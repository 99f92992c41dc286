#version 450
// A lane that has terminated is not counted afterwards.
// RUN: %shade | FileCheck %s
// CHECK:      target0[0,0] = 3
// CHECK-NEXT: target0[1,0] = -
// CHECK-NEXT: target0[0,1] = 3
// CHECK-NEXT: target0[1,1] = 3
#extension GL_EXT_terminate_invocation : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 0) out uint count;

void main() {
  if (gl_FragCoord.x > gl_FragCoord.y)
    terminateInvocation;
  count = bitCount(subgroupBallot(true).x);
}
