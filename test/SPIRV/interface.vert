/*
DEFINE: %{run} = mali-sim %t.o --vertices 2 --attribute \
DEFINE:   0=f32:1,2,3,4,5,6,7,8 --attribute 1=f32:0,1,2,3 --attribute 2=f32:1,1,1,1 \
DEFINE:   --attribute 3=i32:1,0 | FileCheck %s --match-full-lines
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
*/
#version 450
layout(location = 0) in vec4 position;
layout(location = 1) in mat2 turn;
layout(location = 3) in int which;

struct Light { vec2 direction; float power; };
layout(location = 1) out Block {
  Light light;                      // 1, 2
  layout(location = 5) float many[2]; // 5, 6
} block;
layout(location = 0, component = 2) out vec2 upper;
layout(location = 0, component = 0) out vec2 lower;

void main() {
  // CHECK-DAG: position[1] = 5 6 7 1
  gl_Position = vec4(position.xyz, 1);
  // CHECK-DAG: varying0[1] = 8 7 6 5
  lower = position.wz;
  upper = position.yx;
  // CHECK-DAG: varying1[1] = 16 21{{.*}}
  // CHECK-DAG: varying2[1] = 1{{( .*)?}}
  block.light = Light(turn * position.xy, float(gl_VertexIndex));
  // CHECK-DAG: varying5[0] = -1{{( .*)?}}
  // CHECK-DAG: varying6[0] = 4{{( .*)?}}
  // CHECK-DAG: varying5[1] = 8{{( .*)?}}
  block.many = float[](-1.0, -1.0);
  block.many[which] = position.w;
}
