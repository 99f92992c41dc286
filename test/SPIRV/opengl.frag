// OpenGL's SPIR-V has loose uniforms, each location of which takes 64 bytes of
// the push constants.
// RUN: glslangValidator -G --quiet %s -o %t.spv
// RUN: malic --verify --core g57 %t.spv -o %t.o
// RUN: mali-sim %t.o --size 1,1 --push f32[80]:iota | FileCheck %s
#version 450
layout(location = 1) uniform mat2 matrix;
layout(location = 2) uniform vec2 pairs[3];
layout(location = 0) out vec4 color;
layout(pixel_center_integer) in vec4 gl_FragCoord;

void main() {
  // CHECK: target0[0,0] = 21 49 64 0
  color = vec4(matrix[1][1], pairs[1].y, pairs[int(gl_FragCoord.x) + 2].x,
               gl_FragCoord.y);
}
