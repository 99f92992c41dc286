#version 450
// Depth and stencil outputs, set on different paths.
// RUN: %shade --size 2,1 | FileCheck %s
// CHECK-DAG: target0[0,0] = 7 0
// CHECK-DAG: target0[1,0] = 7 9
// CHECK-DAG: depth[0,0] = 0.25
// CHECK-DAG: depth[1,0] = 0.75
// CHECK-DAG: stencil[0,0] = 5
// CHECK-DAG: stencil[1,0] = 200
#extension GL_ARB_shader_stencil_export : require
layout(location = 0) out uvec2 color;

void main() {
  color = uvec2(7, 0);
  gl_FragDepth = gl_FragCoord.x / 2.0;
  gl_FragStencilRefARB = 5;
  if (gl_FragCoord.x < 1.0)
    return;
  gl_FragStencilRefARB = 200;
  color.y = 9u;
}
