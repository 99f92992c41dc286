#version 450
// Loads, stores, atomics and queries of storage images of each shape.
// RUN: %shade --bind 0=2d,rgba8,2x2:iota --bind 1=2d_array,r32f,2x1x3:iota \
// RUN:   --bind 2=3d,rg16i,1x2x2 --bind 3=1d,r32ui,2:5,7 \
// RUN:   --bind 4=cube,r32ui,1x1x6:iota --bind 5=buffer,r32ui,4:iota \
// RUN:   --bind 6=1d_array,r32ui,2x1x2:iota --bind 7=i32[12] | FileCheck %s
// CHECK: binding0 = 3 2 1 0 7 6 5 4 8 9 10 11 12 13 14 15{{$}}
// CHECK: binding1 = 0 1 2 3 2.5 3.5{{$}}
// CHECK: binding2 = 0 0 -1 300 0 0 -2 301{{$}}
// CHECK: binding3 = 5 10{{$}}
// CHECK: binding5 = 0 1 4 5{{$}}
// CHECK: binding7 = 2 3 2 1 3 1 2 2 4 2 2 1{{$}}
layout(local_size_x = 2) in;
layout(binding = 0, rgba8) uniform image2D plain;
layout(binding = 1, r32f) uniform image2DArray layered;
layout(binding = 2, rg16i) uniform iimage3D volume;
layout(binding = 3, r32ui) uniform uimage1D counter;
layout(binding = 4, r32ui) uniform uimageCube cube;
layout(binding = 5, r32ui) uniform uimageBuffer texels;
layout(binding = 6, r32ui) uniform uimage1DArray rows;
layout(binding = 7) buffer Results { int results[]; };

void main() {
  int x = int(gl_LocalInvocationIndex);
  imageStore(plain, ivec2(x, 0), imageLoad(plain, ivec2(x, 0)).wzyx);
  imageStore(layered, ivec3(x, 0, 2), imageLoad(layered, ivec3(x, 0, 1)) + 0.5);
  imageStore(volume, ivec3(0, 1, x), ivec4(-1 - x, 300 + x, 0, 0));
  imageAtomicAdd(counter, 1, uint(x + 1));
  imageStore(texels, 2 + x, imageLoad(cube, ivec3(0, 0, 4 + x)));
  results[x] = int(imageLoad(rows, ivec2(x, 1)).x);
  if (x == 0) {
    ivec3 a = imageSize(layered), b = imageSize(volume);
    results[2] = a.x; results[3] = a.y; results[4] = a.z;
    results[5] = b.x; results[6] = b.y; results[7] = b.z;
    results[8] = imageSize(texels);
    results[9] = imageSize(rows).x; results[10] = imageSize(rows).y;
    results[11] = imageSize(cube).x;
  }
}
