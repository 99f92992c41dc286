// Neither a helper nor a killed lane spins in the loop behind a float atomic.
// Two of the three pixels add 1.5.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: mali-sim %t.o --max-steps 100000 --size 3,1 --bind 0=f32:1 --print binding0 | FileCheck %s
// CHECK: binding0 = 4{{$}}
#version 450
#extension GL_EXT_shader_atomic_float : require
layout(location = 0) out float slope;
layout(binding = 0) buffer B { float sum; };
void main() {
  if (gl_FragCoord.x < 1.0)
    discard;
  atomicAdd(sum, 1.5);
  slope = dFdx(gl_FragCoord.x);
}
