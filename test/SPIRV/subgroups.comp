/*
DEFINE: %{run} = mali-sim %t.o --bind 0=i32:5,1,7,3 --bind 1=i32[48] | \
DEFINE:   FileCheck %s
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
*/
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 4) in;
layout(binding = 0) readonly buffer In { int inputs[]; };
layout(binding = 1) buffer Out { int r[12][4]; };

void main() {
  uint i = gl_SubgroupInvocationID;
  int x = inputs[i];
  uvec4 large = subgroupBallot(x > 2);
  // CHECK:      binding1 = 16 16 16 16
  r[0][i] = subgroupAdd(x);
  // CHECK-SAME: 1 5 5 35
  r[1][i] = int(subgroupExclusiveMul(float(x)));
  // CHECK-SAME: 1 1 3 3
  r[2][i] = subgroupClusteredMin(x, 2);
  // CHECK-SAME: 13 13 13 13
  r[3][i] = int(large.x + large.y);
  // CHECK-SAME: 0 1 1 2
  r[4][i] = int(subgroupBallotExclusiveBitCount(large));
  // CHECK-SAME: 31 30 31 31
  r[5][i] = int(10u * subgroupBallotFindMSB(large)) +
            int(subgroupInverseBallot(large));
  // CHECK-SAME: 0 5 1 7
  r[6][i] = subgroupShuffleUp(x, 1) * int(i != 0u);
  // CHECK-SAME: 7 3 5 1
  r[7][i] = subgroupQuadSwapVertical(x);
  // CHECK-SAME: 57 57 57 57
  r[8][i] = 10 * subgroupBroadcastFirst(x) + subgroupBroadcast(x, 2);
  // CHECK-SAME: 11 10 10 10
  r[9][i] = int(subgroupElect()) + 10 * int(subgroupAny(x == 7)) +
            100 * int(subgroupAllEqual(ivec2(1, x)));
  // CHECK-SAME: 14 12 8 0
  r[10][i] = int(gl_SubgroupGtMask.x & 15u);
  // CHECK-SAME: 1 3 7 15
  r[11][i] = int(gl_SubgroupLeMask.x);
}
