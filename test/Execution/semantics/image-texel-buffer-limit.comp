// A texel buffer has up to 65,536 elements. Its last one is reached, the next reads zero, and a longer one is refused.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --bind 0=buffer,r32ui,65536:7 --bind 1=i32:65535,65536 | FileCheck %s
// CHECK: binding1 = 7 0{{$}}
// RUN: not mali-sim %t.o --bind 0=buffer,r32ui,65537 --bind 1=i32:0,0 2>&1 | FileCheck %s --check-prefix=LONG
// LONG: error: {{.*}}must be from 1 to 65536
#version 450
layout(local_size_x = 2) in;
layout(binding = 0, r32ui) readonly uniform uimageBuffer texels;
layout(binding = 1) buffer B { int x[]; };
void main() { x[gl_LocalInvocationIndex] = int(imageLoad(texels, x[gl_LocalInvocationIndex]).x); }
