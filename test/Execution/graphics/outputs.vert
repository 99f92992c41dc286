#version 450
// Outputs that are set in parts, twice and in loops. Neither program of the
// split shader may lose what the other's dead code shares with it.
// RUN: %shade --vertices 2 --attribute 0=f32:2,4,6,2,8,8,8,4 --attribute 17=i32:3,1 \
// RUN:   | FileCheck %s
// CHECK-DAG: position[0] = 4 2 3 0.5
// CHECK-DAG: position[1] = 2.5 2 2 0.25
// CHECK-DAG: varying0[0] = 2 4 0 6
// CHECK-DAG: varying0[1] = 8 8 1 1
// CHECK-DAG: varying2[0] = 4 12
// CHECK-DAG: varying2[1] = 32 32
// CHECK-DAG: varying19[0] = 97
// CHECK-DAG: varying19[1] = 7
layout(location = 0) in vec4 position;
layout(location = 17) in int count;
layout(location = 0) out vec2 low;
layout(location = 0, component = 2) out vec2 high;
layout(location = 2) noperspective out vec2 linear;
layout(location = 19) flat out int last;

void main() {
  gl_Position = position;
  high = vec2(gl_VertexIndex, 0);
  for (int i = 1; i <= count; ++i) {
    gl_Position.x += 2.0;
    high.y += float(i);
  }
  low = position.xy;
  linear = position.xz;
  last = 7;
  if (count > 2)
    last = 100 - count;
}
