#version 450
// The first instruction already waits for older fragments, which on v6 no
// earlier clause can say.
// RUN: %shade --size 1,1 | FileCheck %s
// CHECK: target0[0,0] = 1 0.5 0 0.1{{$}}
// CHECK: target2[0,0] = 1 0.5 0 -2{{$}}
layout(location = 0) out vec4 inexact;
layout(location = 2) out vec4 halves;

void main() {
  inexact = vec4(1, 0.5, 0, 0.1);
  halves = vec4(1, 0.5, 0, -2);
}
