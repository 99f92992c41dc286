// RUN: malic --core g57 --emit-llvm %s | grep -E 'fmul|call .*fma' | count 44
// RUN: malic --verify --core g57 %s -o %t.o
// RUN: mali-sim %t.o --attribute 0=f32:1,2,3 --bind 0=f32[48]:iota > %t.txt
// RUN: FileCheck %s < %t.txt
#version 450
layout(location = 0) in vec3 position;
layout(location = 0) out vec4 transformed;
layout(binding = 0) uniform Matrices { mat4 a, b, c; };

// The vector passes through three matrices, and no two are multiplied.
// CHECK: varying0[0] = 653936 759212 864488 969764
void main() {
  mat4 all = a * b * c;
  transformed = all * vec4(position, 1);
  gl_Position = vec4(0, 0, 0, 1);
}
