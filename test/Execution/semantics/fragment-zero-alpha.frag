// Bifrost's ATEST can read no constant, not even zero.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --size 1,1 | FileCheck %s
// CHECK: target0[0,0] = 0.5 0.5 0.5 0{{$}}
#version 450
layout(location = 0) out vec4 colour;
void main() { colour = vec4(gl_FragCoord.xyz, 0); }
