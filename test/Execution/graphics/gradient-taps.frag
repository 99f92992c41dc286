// A gradient descriptor carries the footprint's axis, along which the sample spreads. The pixel covers four texels of
// a row, at whose middle only the third is read without anisotropy.
// DEFINE: %{run} = mali-sim %t.o --size 1,1 --bind 0=2d,r32f,4x1:1,2,4,13 --bind 0=sampler:anisotropy=4 | FileCheck %s
// RUN: malic --core g57 %s -o %t.o && %{run}
// RUN: malic --core g52 %s -o %t.o && %{run}
// CHECK: target0[0,0] = 5{{$}}
#version 450
layout(location = 0) out float mean;
layout(binding = 0) uniform sampler2D row;
void main() { mean = textureGrad(row, vec2(0.5), vec2(1, 0), vec2(0, 1)).x; }
