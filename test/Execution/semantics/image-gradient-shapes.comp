// Explicit gradients choose the level in every shape, also outside a fragment shader. Each texture has 2 texels along
// each axis, which hold 1, and a second level, which holds 2. The first lane's gradient is one texel long, along the
// last axis and down the screen; the second lane's is two. The shadow's reference lies between the levels.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: mali-sim %t.o --bind 0=1d,r32f,2,levels=2:1,1,2 --bind 1=3d,r32f,2x2x2,levels=2:1,1,1,1,1,1,1,1,2 \
// RUN:   --bind 2=2d_array,r32f,2x2x2,levels=2:0,0,0,0,1,1,1,1,0,2 --bind 2=sampler:compare=less \
// RUN:   --bind 3=cube,r32f,2x2x6,levels=2:1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,2,2,2,2,2,2 \
// RUN:   --bind '4=f32[8]' 2>&1 | FileCheck %s --implicit-check-not=warning
// CHECK: binding4 = 1 1 0 1 2 2 1 2{{$}}
#version 450
layout(local_size_x = 2) in;
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler3D volume;
layout(binding = 2) uniform sampler2DArrayShadow shadows;
layout(binding = 3) uniform samplerCube cube;
layout(binding = 4) buffer B { vec4 result[]; };
void main() {
  uint i = gl_LocalInvocationIndex;
  float d = 0.5 * float(i + 1);
  result[i] = vec4(textureGrad(line, 0.25, 0.0, d).x, textureGrad(volume, vec3(0.25), vec3(0), vec3(0, 0, d)).x,
                   textureGradOffset(shadows, vec4(0.25, 0.25, 1, 1.5), vec2(0), vec2(0, d), ivec2(1, 0)),
                   textureGrad(cube, vec3(1, 0, 0), vec3(0), vec3(0, 0, 2 * d)).x);
}
