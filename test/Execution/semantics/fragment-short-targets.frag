// Colours of one, two and three words reach their BLENDs, from constants and from uniforms, after other targets.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --size 1,1 --push u32:7,8 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: malic --core %core -O0 %s -o %t.o
// RUN: mali-sim %t.o --size 1,1 --push u32:7,8 2>&1 | FileCheck %s --implicit-check-not=warning
// CHECK: target0[0,0] = 0.5 0.5 0.5 1{{$}}
// CHECK: target1[0,0] = 123456{{$}}
// CHECK: target2[0,0] = 8 7{{$}}
// CHECK: target3[0,0] = 0.25{{$}}
// CHECK: target4[0,0] = 7 0 8{{$}}
// CHECK: target5[0,0] = 0{{$}}
// CHECK: target6[0,0] = 1 2{{$}}
#version 450
layout(location = 0) out vec4 colour;
layout(location = 1) out uint constant;
layout(location = 2) out uvec2 pair;
layout(location = 3) out float quarter;
layout(location = 4) out uvec3 triple;
layout(location = 5) out int zero;
layout(location = 6) out vec2 halves;
layout(push_constant) uniform P { uint a, b; };
void main() {
  colour = gl_FragCoord;
  constant = 123456u;
  pair = uvec2(b, a);
  quarter = 0.25;
  triple = uvec3(a, 0, b);
  zero = 0;
  halves = vec2(1, 2);
}
