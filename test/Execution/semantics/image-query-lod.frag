// textureQueryLod gives the level that is read, then the level of detail. 2.4 texels a pixel make that log2(2.4) =
// 1.263, and a sampler that takes the nearest level reads level 1.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --size 1,1 --varying 0=f32:0,0 --ddx 0=f32:0.3,0 --bind 0=2d,rgba8,8x8,levels=4 --bind 0=sampler:nearest,mip=nearest | %python %S/Inputs/near.py 0.05 1 1.263
// One that blends two levels reads 1.263, and one without levels reads 0.
// RUN: mali-sim %t.o --size 1,1 --varying 0=f32:0,0 --ddx 0=f32:0.3,0 --bind 0=2d,rgba8,8x8,levels=4 --bind 0=sampler:nearest,mip=linear | %python %S/Inputs/near.py 0.01 1.263 1.263
// RUN: mali-sim %t.o --size 1,1 --varying 0=f32:0,0 --ddx 0=f32:0.3,0 --bind 0=2d,rgba8,8x8,levels=4 --bind 0=sampler:nearest,mip=none | %python %S/Inputs/near.py 0.01 0 1.263
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec2 levels;
layout(binding = 0) uniform sampler2D image;
void main() { levels = textureQueryLod(image, uv); }
