// A killed lane stays as a helper through a loop that would not end for it and
// a read that would fault, so its neighbour still has a derivative of 3.
// DEFINE: %{run} = mali-sim %t.o --max-steps 100000 --size 2,1 --bind 0=f32:5,7 | FileCheck %s
// RUN: malic --core %core --verify %s -o %t.o && %{run}
// RUN: malic --core %core -O0 %s -o %t.o && %{run}
// CHECK: target0[0,0] = -{{$}}
// CHECK: target0[1,0] = 3 3 7{{$}}
#version 450
layout(location = 0) out vec3 colour;
layout(binding = 0) readonly buffer B { float table[]; };
void main() {
  float x = gl_FragCoord.x, stride = floor(x), sum = 0.0, slope = 0.0;
  if (stride <= 0.0)
    discard;
  float entry = table[stride > 0.0 ? 1 : 1 << 28];
  for (float t = 0.0; t < 3.0; t += stride) {
    sum += t;
    slope = dFdx(3.0 * x + sum * 0.0);
  }
  colour = vec3(sum, slope, entry);
}
