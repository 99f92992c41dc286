#version 450
// Votes and reads of other lanes, within the four lanes that every core has.
// RUN: %shade --bind 0=i32[36] | FileCheck %s
// CHECK:      binding0 = 13 12 11 10
// CHECK-SAME: 11 10 13 12
// CHECK-SAME: 12 12 12 12
// CHECK-SAME: 13 12 11 10
// CHECK-SAME: 0 11 11 11
// CHECK-SAME: 0 1 0 0
// CHECK-SAME: 5 5 5 5
// CHECK-SAME: 1213 1314 1011 1112
// CHECK-SAME: 0 1 1 1{{$}}
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Results { int results[9][4]; };

void main() {
  uint lane = gl_SubgroupInvocationID;
  int own = 10 + int(lane);
  results[0][lane] = subgroupShuffle(own, 3u - lane);
  results[1][lane] = subgroupShuffleXor(own, 1u);
  results[2][lane] = subgroupQuadBroadcast(own, 2);
  results[3][lane] = subgroupQuadSwapDiagonal(own);
  if (lane != 0u) {
    results[4][lane] = subgroupBroadcastFirst(own);
    results[5][lane] = int(subgroupElect());
    results[8][lane] = int(subgroupAllEqual(min(own, 11)));
  }
  results[6][lane] = int(subgroupAny(own == 12)) | int(subgroupAll(own < 13)) << 1 |
                     int(subgroupAll(own < 14)) << 2 | int(subgroupAllEqual(own)) << 3;
  vec2 pair = subgroupQuadSwapVertical(vec2(own, own + 1));
  results[7][lane] = int(pair.x * 100.0 + pair.y);
}
