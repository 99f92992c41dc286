#version 450
// The value x*x*y + 3*y over a quad is 1.625 2.625 / 4.875 7.875.
// DEFINE: %{inputs} = --varying 0=f32:0,0 --ddx 0=f32:1,0 --ddy 0=f32:0,1
// RUN: %shade %{inputs} | FileCheck %s
// G31 is a v7 core with the lane permute of v6.
// RUN: malic --core g31 %s -o %t.o && mali-sim %t.o %{inputs} | FileCheck %s
// CHECK:      target0[0,0] = 1 3.25 1 3.25
// CHECK-NEXT: target0[1,0] = 1 5.25 1 3.25
// CHECK-NEXT: target0[0,1] = 3 3.25 1 3.25
// CHECK-NEXT: target0[1,1] = 3 5.25 1 3.25
// CHECK:      target1[0,0] = 4.25
// CHECK-NEXT: target1[1,0] = 6.25
// CHECK-NEXT: target1[0,1] = 6.25
// CHECK-NEXT: target1[1,1] = 8.25
layout(location = 0) in vec2 p;
layout(location = 0) out vec4 color;
layout(location = 1) out float width;

void main() {
  float v = p.x * p.x * p.y + 3.0 * p.y;
  color = vec4(dFdxFine(v), dFdyFine(v), dFdxCoarse(v), dFdyCoarse(v));
  width = fwidthFine(-v);
}
