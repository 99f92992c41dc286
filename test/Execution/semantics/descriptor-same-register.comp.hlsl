// t0 and u0 are two buffers, which must not silently become one.
// RUN: %refuses malic --core %core %s -o %t.o 2>&1 | FileCheck %s
// CHECK: have the same binding
StructuredBuffer<float> source : register(t0);
RWStructuredBuffer<float> target : register(u0);
[numthreads(1, 1, 1)] void main() { target[0] = source[0]; }
