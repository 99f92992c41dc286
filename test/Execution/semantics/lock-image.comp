// spirv-opt moves the critical section behind the loop. A store releases the lock.
// RUN: glslangValidator --quiet -V %s -o %t.spv && spirv-opt -O %t.spv -o %t.opt.spv
// RUN: malic --core %core --verify %t.opt.spv -o %t.o
// RUN: mali-sim %t.o --max-steps 100000 --bind 0=u32:0 --bind 1=2d,r32ui,1x1 | FileCheck %s
// CHECK: binding0 = 8{{$}}
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) coherent buffer B { uint count; };
layout(binding = 1, r32ui) coherent uniform uimage2D lock;
void main() {
  for (;;)
    if (imageAtomicExchange(lock, ivec2(0), 1u) == 0u) {
      count++;
      memoryBarrier();
      imageStore(lock, ivec2(0), uvec4(0));
      break;
    }
}
