#version 310 es
// The two factors that do not change in the loop are not multiplied first:
// 300 * 300 would not fit a half. Each of two trips adds 0.01 * 300 * 300.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --size 1,1 --varying 0=f32:0.01,0.01 --varying 1=f32:300,300,300,300 --varying 2=i32:2 \
// RUN:   | %python %S/Inputs/near.py 0.01 1800 1800
precision mediump float;
layout(location = 0) in vec2 a;
layout(location = 1) in vec4 b;
layout(location = 2) flat in int trips;
layout(location = 0) out vec2 colour;
void main() {
  vec2 x = a;
  colour = vec2(0);
  for (int i = 0; i < trips; ++i) {
    colour += (x * b.xy) * b.zw;
    x = x.yx;
  }
}
