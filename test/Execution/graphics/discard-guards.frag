#version 450
// A discard may be all that keeps a lane from a stray address or an endless
// loop.
// RUN: %shade --size 2,1 --bind 0=i32:3 | FileCheck %s
// CHECK:      target0[0,0] = 3 6
// CHECK-NEXT: target0[1,0] = -
layout(binding = 0) readonly buffer Table { int table[]; };
layout(location = 0) out ivec2 color;

void main() {
  int x = int(gl_FragCoord.x);
  if (x > 0)
    discard;
  int count = table[x << 24], sum = 0;
  for (int i = 1;; ++i) {
    sum += i;
    if (i == count)
      break;
    if (sum > 100)
      discard;
  }
  color = ivec2(count, sum);
}
