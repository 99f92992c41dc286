#version 450
// A ballot sees exactly the lanes that are still in a loop, and a ballot after
// it sees them all again, also inside a divergent branch.
// RUN: %shade --bind 0=x32[4] --bind 1=x32[4] --bind 2=u32:1,3,2,4 | FileCheck %s
// CHECK: binding0 = {{0x0*f 0x0*fea 0x0*fe 0x0*fea8$}}
// CHECK: binding1 = {{0x0*7d 0x0*7 0x0*7dc 0x0*f$}}
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Plain { uint plain[]; };
layout(binding = 1) buffer Nested { uint nested[]; };
layout(binding = 2) readonly buffer Trips { uint trips[]; };

void main() {
  uint thread = gl_LocalInvocationIndex, seen = 0u;
  for (uint i = 0u; i < trips[thread]; ++i)
    seen = seen << 4 | subgroupBallot(true).x;
  plain[thread] = seen;

  seen = 0u;
  if (thread != 1u) {
    uint inner = 0u;
    for (uint i = 0u; i < trips[thread] && i < 2u; ++i)
      inner = inner << 4 | subgroupBallot(true).x;
    seen = thread == 3u ? subgroupBallot(true).x + 7u : inner;
  }
  uint after = subgroupBallot(thread != 3u).x;
  nested[thread] = thread == 3u ? seen : after << (seen > 15u ? 8 : seen != 0u ? 4 : 0) | seen;
}
