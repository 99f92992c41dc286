#version 450
// Each thread writes its ids as decimal digits at its place in the dispatch.
// RUN: %shade --groups 1,2,1 --bind 0=u32[24] | FileCheck %s
// CHECK:      binding0 = 2000000 2000101 2000012 2000113 2000024 2000125
// CHECK-SAME: 2001000 2001101 2001012 2001113 2001024 2001125
// CHECK-SAME: 2130000 2130101 2130012 2130113 2130024 2130125
// CHECK-SAME: 2131000 2131101 2131012 2131113 2131024 2131125{{$}}
layout(local_size_x = 2, local_size_y = 3, local_size_z = 2) in;
layout(binding = 0) buffer Results { uint results[]; };

void main() {
  uvec3 local = gl_LocalInvocationID;
  results[gl_WorkGroupID.y * 12u + gl_LocalInvocationIndex] =
      gl_NumWorkGroups.y * 1000000u + gl_WorkGroupID.y * 100000u +
      (gl_GlobalInvocationID.y - local.y) * 10000u + local.z * 1000u +
      local.x * 100u + local.y * 10u + gl_LocalInvocationIndex % 6u;
}
