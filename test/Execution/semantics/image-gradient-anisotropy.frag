// A sample with explicit gradients is as anisotropic as one with computed ones, and so is a non-uniform one. The pixel
// covers 4 by 1 texels. Level 0 holds 0, level 1 holds 1 and level 2 holds 2, so a sample tells its level: 2 without
// anisotropy, 1 with a ratio of 2 and 0 with one of 4. The last sample has a bias of 1.
// DEFINE: %{texture} = 2d,r32f,4x4,levels=3:0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,1,1,1,2
// DEFINE: %{run} = mali-sim %t.o --size 1,1 --varying 0=f32:0.5,0.5 --ddx 0=f32:1,0 --ddy 0=f32:0,0.25 \
// DEFINE:   --varying 1=i32:1 --bind '0[0]=%{texture}' --bind '0[1]=%{texture}'
// RUN: malic --core %core %s -o %t.o
// RUN: %{run} | %python %S/Inputs/near.py 0.01 2 2 2 2
// RUN: %{run} --bind '0[0]=sampler:anisotropy=2' --bind '0[1]=sampler:anisotropy=2' | %python %S/Inputs/near.py 0.01 1 1 1 2
// RUN: %{run} --bind '0[0]=sampler:anisotropy=4' --bind '0[1]=sampler:anisotropy=4' | %python %S/Inputs/near.py 0.01 0 0 0 1
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int n;
layout(location = 0) out vec4 levels;
layout(binding = 0) uniform sampler2D maps[2];
void main() {
  levels = vec4(texture(maps[0], uv).x, textureGrad(maps[0], uv, vec2(1, 0), vec2(0, 0.25)).x,
                texture(maps[nonuniformEXT(n)], uv).x, texture(maps[nonuniformEXT(n)], uv, 1.0).x);
}
