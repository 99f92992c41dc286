/*
DEFINE: %{run} = mali-sim %t.o --size 1,1 --varying 0=f32:0.75,0.25 \
DEFINE:   --bind 0=2d,r32f,2x2,levels=2:1,2,3,4,9 --bind 1[0]=sampler:nearest --bind \
DEFINE:   1[1]=sampler:linear --bind 2=2d_array,r32i,2x1x3:-1,-2,-3,-4,-5,-6 --bind \
DEFINE:   3=2d,r32ui,2x1:10,20 --bind 4=2d,depth32f,1x1:0.5 --bind \
DEFINE:   4=sampler:compare=less --clear 1=f32:6,7,8,9 | FileCheck %s \
DEFINE:   --match-full-lines
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
*/
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 sampled;
layout(location = 2) out ivec4 queried;
layout(location = 3) out vec4 gathered;
layout(location = 4) out vec4 others;
layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform sampler samplers[2];
layout(binding = 2) uniform itexture2DArray layers;
layout(binding = 3, r32ui) uniform uimage2D counters;
layout(binding = 4) uniform sampler2DShadow shadow;
layout(binding = 5, input_attachment_index = 1) uniform subpassInput before;

float through(texture2D t, sampler s, vec2 at) {
  return texture(sampler2D(t, s), at).x;
}

void main() {
  // CHECK-DAG: target0[0,0] = 2 2.5 9 4
  sampled.x = through(image, samplers[0], uv);
  sampled.y = textureLod(sampler2D(image, samplers[nonuniformEXT(int(uv.x * 2.0))]),
                         vec2(0.5), 0.0).x;
  sampled.z = textureLod(sampler2D(image, samplers[0]), uv, 1.0).x;
  sampled.w = textureProjOffset(sampler2D(image, samplers[0]),
                                vec3(uv * 4.0, 4), ivec2(0, 1)).x;
  // CHECK-DAG: target2[0,0] = -6 3 2 20
  queried.x = texelFetch(layers, ivec3(1, 0, 2), 0).x;
  queried.y = textureSize(layers, 0).z;
  queried.z = textureQueryLevels(image);
  queried.w = int(imageAtomicAdd(counters, ivec2(1, 0), 5u));
  // CHECK-DAG: target3[0,0] = 1 2 3 4
  const ivec2 offsets[4] = ivec2[](ivec2(0), ivec2(1, 0), ivec2(0, 1), ivec2(1));
  gathered = textureGatherOffsets(sampler2D(image, samplers[0]), vec2(0.5), offsets);
  // CHECK-DAG: target4[0,0] = 1 0 7 10
  others.x = textureProj(shadow, vec4(uv, 1, 4));
  others.y = texture(shadow, vec3(uv, 0.75));
  others.z = subpassLoad(before).y;
  others.w = float(imageLoad(counters, ivec2(0)).x);
}
