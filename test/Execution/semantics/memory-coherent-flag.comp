// A coherent buffer is read again in each trip, so one warp sees another's write.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --max-steps 400000 --bind '0=u32[2]' --seed 1 | FileCheck %s
// RUN: mali-sim %t.o --max-steps 400000 --bind '0=u32[2]' --seed 2 | FileCheck %s
// RUN: mali-sim %t.o --max-steps 400000 --bind '0=u32[2]' --seed 3 | FileCheck %s
// CHECK: binding0 = 1 5{{$}}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) coherent buffer B { uint flag, seen; };
void main() {
  if (gl_LocalInvocationIndex == 63)
    flag = 1;
  if (gl_LocalInvocationIndex == 0) {
    while (flag == 0) {}
    seen = 5;
  }
}
