// A discarded lane that meets an access on its own still serves the derivatives
// behind it, and reads its own element of a table.
// DEFINE: %{run} = mali-sim %t.o --size 2,2 --bind 0=f32:5 | FileCheck %s
// RUN: malic --core %core --verify %s -o %t.o && %{run}
// RUN: malic --core %core -O0 %s -o %t.o && %{run}
// RUN: malic --core %core --robust %s -o %t.o && %{run}
// CHECK: target0[1,0] = 1 0 10 0{{$}}
// CHECK: target0[0,1] = 1 1 10 0{{$}}
#version 450
layout(location = 0) out vec4 colour;
layout(binding = 0) readonly buffer B { float v[]; };
const float table[16] = float[](0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 130, 140, 150);
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  if (at == ivec2(0))
    discard;
  float stray = 0;
  if (at.x + at.y == 0 || at.x == 7)
    stray = v[(1 - at.x) << 27];
  colour = vec4(dFdxFine(gl_FragCoord.x), at.y * dFdyFine(gl_FragCoord.y), dFdxFine(table[at.x]), stray);
}
