// A discarded lane never faults. The second pixel has an index far past the constant table; the first reads entry 0.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --size 2,1 | FileCheck %s
// CHECK: target0[0,0] = 1 2 3 4{{$}}
// CHECK: target0[1,0] = -{{$}}
#version 450
layout(location = 0) out vec4 colour;
const vec4 table[8] =
    vec4[](vec4(1, 2, 3, 4), vec4(5), vec4(7, 1, 2, 3), vec4(9), vec4(3), vec4(11), vec4(4), vec4(0));
void main() {
  int i = int(gl_FragCoord.x) * 100000;
  if (i >= 8)
    discard;
  colour = table[i];
}
