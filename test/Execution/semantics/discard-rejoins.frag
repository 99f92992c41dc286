// A lane that is discarded in a switch, or after a write, serves a later derivative.
// DEFINE: %{run} = mali-sim %t.o --size 2,2 --bind 0=u32:0 | FileCheck %s
// RUN: malic --core %core --verify %s -o %t.o && %{run}
// RUN: malic --core %core -O0 %s -o %t.o && %{run}
// CHECK: target0[1,1] = 1 1 2 0{{$}}
// CHECK: binding0 = 101{{$}}
#version 450
layout(location = 0) out vec4 colour;
layout(binding = 0) buffer B { uint count; };
void main() {
  int pixel = int(gl_FragCoord.x) + 2 * int(gl_FragCoord.y);
  float chosen = 1;
  switch (pixel) {
  case 1:
    discard;
  case 3:
    chosen = 2;
  }
  if (pixel == 2) {
    atomicAdd(count, 1u);
    discard;
  }
  colour = vec4(dFdxFine(gl_FragCoord.x), dFdyFine(gl_FragCoord.y), chosen, 0);
  atomicAdd(count, 50u);
}
