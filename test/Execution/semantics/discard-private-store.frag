// A discarded lane never writes. The second pixel has an index far past its private array; the first has a[j] = j for
// j below 8, and then a[0] = 9.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --max-steps 100000 --size 2,1 --bind 0=i32:8,100000 | FileCheck %s
// CHECK: target0[0,0] = 7 9 6 1{{$}}
// CHECK: target0[1,0] = -{{$}}
#version 450
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform U { int n, stride; };
void main() {
  int i = int(gl_FragCoord.x) * stride;
  float a[32];
  for (int j = 0; j < n; j++)
    a[j] = float(j);
  if (i >= 32)
    discard;
  a[i] = 9.0;
  colour = vec4(a[n - 1], a[i], a[n - 2], 1);
}
