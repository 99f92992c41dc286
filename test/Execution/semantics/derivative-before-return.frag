// A lane that returns in the last trip serves the derivatives of every trip.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: mali-sim %t.o --size 2,2 --push u32:3 --bind 0=f32:0 --print binding0 | FileCheck %s
// CHECK: binding0 = 3{{$}}
#version 450
layout(binding = 0) buffer B { float result; };
layout(push_constant) uniform P { uint trips; };
void main() {
  uint last = gl_FragCoord.x < 1 ? trips - 1 : 9;
  float sum = 0;
  for (uint i = 0;; i++) {
    sum += dFdx(gl_FragCoord.x + float(i));
    if (i == last)
      return;
    if (i + 1 >= trips)
      break;
  }
  result = sum;
}
