#version 450
// Shapes and operands that fragment shaders seldom use. Each texel holds its
// own position in its texture, and the operands come from memory.
// RUN: %shade --bind 0=1d,r32f,4,levels=3:iota --bind 0=sampler:nearest \
// RUN:   --bind 1=1d_array,r32f,2x1x3:iota --bind 1=sampler:nearest \
// RUN:   --bind 2=cube_array,r32f,1x1x12:iota --bind 2=sampler:nearest \
// RUN:   --bind 3=buffer,r32ui,8:iota --bind 3=sampler:nearest \
// RUN:   --bind 4=2d,r32f,4x4,levels=3:iota --bind 4=sampler:nearest \
// RUN:   --bind 5=cube,r32f,4x4x6,levels=3:iota --bind 5=sampler:nearest \
// RUN:   --bind 6=f32:1,f32:0.25 --bind 7=f32[20] --print binding7 | FileCheck %s
// CHECK:      binding7 = 5 6 1 5 9 7
// CHECK-SAME: 17 13 19 20 16
// CHECK-SAME: 96 122
// CHECK-SAME: 10 11 7 6
// CHECK-SAME: 3 2 2{{$}}
layout(local_size_x = 1) in;
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler1DArray lines;
layout(binding = 2) uniform samplerCubeArray cubes;
layout(binding = 3) uniform usamplerBuffer texels;
layout(binding = 4) uniform sampler2D plane;
layout(binding = 5) uniform samplerCube cube;
layout(binding = 6) readonly buffer Operands { float one, quarter; };
layout(binding = 7) buffer Results { float r[]; };

void main() {
  int i = int(one);
  r[0] = textureLod(line, 3.0 * quarter, one).x;
  r[1] = textureLod(line, quarter, 1000.0 * one).x;
  r[2] = textureLod(line, 1.5 * quarter, -1000.0 * one).x;
  r[3] = textureLod(lines, vec2(0.75, 1.6 * one), 0.0).x;
  r[4] = textureLod(cubes, vec4(0, -one, 0, one), 0.0).x;
  r[5] = float(texelFetch(texels, 7 * i).x);

  r[6] = texelFetch(plane, ivec2(i, 0), 1).x;
  r[7] = texelFetchOffset(plane, ivec2(2 * i, i), 0, ivec2(-1, 2)).x;
  r[8] = texelFetchOffset(plane, ivec2(0), i, ivec2(1, 1)).x;
  r[9] = textureGrad(plane, vec2(quarter), vec2(0, one), vec2(quarter, 0)).x;
  r[10] = textureGrad(plane, vec2(quarter), vec2(0), vec2(2.0 * quarter, 0)).x;

  // Half a face for each pixel is level 1, whether the direction moves across
  // the face or away from it.
  r[11] = textureGrad(cube, vec3(2, 1, 1) * one, vec3(0, 2, 0), vec3(0)).x;
  r[12] = textureGrad(cube, vec3(0.9, 1, 0) * one, vec3(0), vec3(0, 2.2, 0)).x;

  vec4 gathered = textureGatherOffset(plane, vec2(0.5), ivec2(i, 0));
  r[13] = gathered.x; r[14] = gathered.y; r[15] = gathered.z; r[16] = gathered.w;
  r[17] = float(textureQueryLevels(plane));
  r[18] = float(textureSize(plane, i).y);
  r[19] = float(textureSize(cubes, 0).z);
}
