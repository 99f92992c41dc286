// A colour of one word after the first target reaches its BLEND. The first is the centre of the pixel, and the second
// the push constant.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --size 1,1 --push u32:7 | FileCheck %s
// CHECK: target0[0,0] = 0.5 0.5 0.5 1{{$}}
// CHECK: target1[0,0] = 7{{$}}
#version 450
layout(location = 0) out vec4 colour;
layout(location = 1) out uint id;
layout(push_constant) uniform P { uint object; };
void main() {
  colour = gl_FragCoord;
  id = object;
}
