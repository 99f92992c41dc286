// OpenGL's atomic counters are words of a storage buffer in a set of their own.
// RUN: glslangValidator -G --quiet %s -o %t.spv
// RUN: malic --verify --core g57 %t.spv -o %t.o
// RUN: mali-sim %t.o --bind 4294967294.0=u32:10,20,30 | FileCheck %s
#version 450
layout(local_size_x = 4) in;
layout(binding = 0, offset = 4) uniform atomic_uint counters[2];

// CHECK: = 10 24 26
void main() {
  atomicCounterIncrement(counters[0]);
  atomicCounterDecrement(counters[1]);
}
