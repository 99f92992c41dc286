// An index that differs between lanes works without nonuniformEXT, and one that
// a loop made uniform works after the lanes have left it one by one.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: mali-sim %t.o --bind 0=u32:0,1,1,0 --bind '1[0]=2d,r32ui,1x1:100' --bind '1[1]=2d,r32ui,1x1:200' \
// RUN:   --bind '2[0]=u32:1,2,3,4' --bind '2[1]=u32:5,6,7,8' --print binding0 2>&1 | FileCheck %s --implicit-check-not=C9
// CHECK: binding0 = 110 226 226 110{{$}}
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint v[]; };
layout(binding = 1, r32ui) uniform uimage2D images[2];
layout(binding = 2) uniform U { uvec4 x; } blocks[2];
void main() {
  uint key = v[gl_LocalInvocationIndex], i = 0;
  while (i * i < key)
    ++i;
  uvec4 x = blocks[i].x;
  v[gl_LocalInvocationIndex] = imageLoad(images[key], ivec2(0)).x + x.x + x.y + x.z + x.w;
}
