/*
DEFINE: %{run} = mali-sim %t.o --size 1,1 --bind 0=f32:4097,4099 | FileCheck %s
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
*/
#version 450
layout(binding = 0) uniform Block { float a, b; };
layout(location = 0) out vec3 color;

// The product is odd and rounds up to an even number. Fused into the
// subtraction, it would give a fraction of -1.
// CHECK: target0[0,0] = 0 0 0
void main() {
  float whole;
  color = vec3(fract(a * b), modf(a * b, whole), mod(a * b, 1.0));
}
