// Bifrost's CLPER takes its value from a register, so the constant 0 needs one. Here it is a non-uniform sample's
// coordinate, and the texel is that of the second texture.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --size 1,1 --varying 0=i32:1 --bind '0[0]=2d,rgba32f,1x1:5' --bind '0[0]=sampler:nearest' --bind '0[1]=2d,rgba32f,1x1:6' --bind '0[1]=sampler:nearest' | FileCheck %s
// CHECK: target0[0,0] = 6 6 6 6{{$}}
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) flat in int n;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform sampler2D maps[2];
void main() { colour = texture(maps[nonuniformEXT(n)], vec2(0)); }
