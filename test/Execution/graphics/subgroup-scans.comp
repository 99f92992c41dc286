#version 450
// Reductions and scans among some of the lanes agree with loops over the
// ballot. Each bit of a result is one operation that does.
// RUN: %shade --bind 0=x32[32] | FileCheck %s
// CHECK: binding0 = {{(0x0*3ff ?){32}$}}
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Results { uint results[]; };

int valueOf(uint thread) { return int(thread * 37u % 23u) - 11; }

uint check() {
  uint self = gl_SubgroupInvocationID, base = gl_LocalInvocationIndex - self;
  uint active_lanes = subgroupBallot(true).x;
  int sum = 0, below = 0, least = 99, quad = 0, product = 1;
  uint mixed = 0u;
  float greatest_below = uintBitsToFloat(0xff800000u);
  for (uint lane = 0u; lane < gl_SubgroupSize; ++lane) {
    if ((active_lanes >> lane & 1u) == 0u)
      continue;
    int other = valueOf(base + lane);
    sum += other;
    least = min(least, other);
    product *= other | 1;
    if (lane / 4u == self / 4u)
      quad += other;
    if (lane <= self)
      mixed ^= uint(other);
    if (lane < self) {
      below += other;
      greatest_below = max(greatest_below, float(other));
    }
  }
  int own = valueOf(base + self);
  return uint(subgroupAdd(own) == sum) |
         uint(subgroupInclusiveAdd(own) == below + own) << 1 |
         uint(subgroupExclusiveAdd(own) == below) << 2 |
         uint(subgroupMin(own) == least) << 3 |
         uint(subgroupMul(own | 1) == product) << 4 |
         uint(subgroupClusteredAdd(own, 4) == quad) << 5 |
         uint(subgroupInclusiveXor(uint(own)) == mixed) << 6 |
         uint(subgroupExclusiveMax(float(own)) == greatest_below) << 7 |
         uint(subgroupAdd(vec2(own, 1)) == vec2(sum, bitCount(active_lanes))) << 8 |
         uint(subgroupOr(own < -9) == (least < -9)) << 9;
}

void main() {
  uint thread = gl_LocalInvocationIndex, passed = check();
  for (uint turn = 0u; turn < 3u; ++turn)
    if (thread * 5u / 2u % 3u == turn)
      passed &= check();
  results[thread] = passed;
}
