/*
DEFINE: %{run} = mali-sim %t.o --bind 0=f32[64]:iota --bind \
DEFINE:   1=f32[32]:iota --bind 2=f32[24] --bind 3[0]=f32:5,6,7 --bind \
DEFINE:   3[1]=f32:8,9,10,11,12 --push u32:1,f32:0.5 --print binding2 | FileCheck %s \
DEFINE:   --match-full-lines
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
RUN: glslangValidator -V --quiet  %s -o %t.spv
RUN: spirv-opt -O %t.spv -o %t.opt.spv
RUN: malic --verify --core g57 %t.opt.spv -o %t.o && %{run}
*/
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;

// Each word of the two inputs holds its own position.
struct Pair { vec2 a; float b; };
layout(binding = 0, std140) uniform Uniforms {
  float scalars[2];           // 0, 4
  layout(row_major) mat2x3 r; // rows at 8, 12, 16
  mat3x2 c;                   // columns at 20, 24, 28
  Pair pairs[2];              // 32, 36
  bool flag;                  // 40
} u;
layout(binding = 1, scalar) readonly buffer Tight {
  float first;
  vec3 v[2];                  // 1, 4
  layout(row_major) mat2 m[2]; // 7, 11
  Pair pairs[];               // 15, 18, ...
} t;
layout(binding = 2) buffer Out {
  layout(row_major) mat2 m;
  float r[];
} o;
layout(binding = 3) readonly buffer Many { float head; float rest[]; } many[2];
layout(push_constant) uniform Push { uint one; float half_; };

void main() {
  o.m = t.m[one];
  o.r[0] = u.scalars[one];
  vec3 column = u.r[one];
  o.r[1] = column.x;
  o.r[2] = column.z;
  o.r[3] = u.r[0][one];
  o.r[4] = u.c[2][one];
  Pair p = u.pairs[one];
  o.r[5] = p.a.y;
  o.r[6] = p.b;
  o.r[7] = u.flag ? half_ : 0.0;
  o.r[8] = t.v[one].z;
  o.r[9] = t.m[one][one].x;
  o.r[10] = t.pairs[one + 1u].b;
  o.r[11] = float(t.pairs.length());
  o.r[12] = many[one].rest[one];
  o.r[13] = float(many[one].rest.length());
  o.r[14] = float(many[0].rest.length());
  // CHECK: binding2 = 11 12 13 14 4 9 17 12 29 37 38 0.5 6 12 23 5 10 4 2 0 0 0 0 0
}
