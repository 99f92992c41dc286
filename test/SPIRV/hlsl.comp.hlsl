/*
DEFINE: %{run} = mali-sim %t.o --bind 0=f32:1,2,0,0,3,4,0,0,10 \
DEFINE:   --bind 1=f32:1,0,0,1,1,1,2,2 --bind 2=f32[4] --bind 3=u32[2] \
DEFINE:   | FileCheck %s
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: glslangValidator -D -V -Od -e main -S comp --quiet %s -o %t.spv
RUN: malic --verify --core g52 %t.spv -o %t.o && %{run}
*/

cbuffer Constants : register(b0) {
  row_major float2x2 transform;
  float4 bias;
};
StructuredBuffer<float2> points : register(t1);
RWStructuredBuffer<float> results : register(u2);
RWByteAddressBuffer raw : register(u3);
groupshared float exchanged[4];

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  float2 moved = mul(points[id.x], transform);
  exchanged[id.x] = lerp(moved.x, moved.y, saturate(bias.x)) + fmod(-7.0, bias.x - 6.0);
  GroupMemoryBarrierWithGroupSync();
  // CHECK: binding2 = 9 3 1 -1
  results[id.x] = exchanged[3 - id.x];
  // CHECK: binding3 = 0 6
  uint before;
  raw.InterlockedAdd(4, id.x, before);
}
