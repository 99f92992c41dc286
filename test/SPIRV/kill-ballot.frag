// A killed lane must not count in a ballot, as a helper would.
// RUN: malic --core g57 --emit-llvm=input %s > %t.ll
// RUN: FileCheck %s --implicit-check-not=discard < %t.ll
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 0) out uint lanes;

// CHECK: call void @llvm.mali.terminate()
void main() {
  if (gl_FragCoord.x < 1.0)
    discard;
  lanes = subgroupBallot(true).x;
}
