// mali-sim is one core. Its simulated boards have gaps among their core IDs, so there the count and the highest ID differ.
// They run on the core with the highest ID.
// Each warp of a workgroup has an ID of its own, and the highest is the core's threads (docs/cores.md) in warps, less one.
// RUN: malic --verify --core mali-g52 %s -o %t.g52.o
// RUN: malic --verify --core mali-g57 %s -o %t.g57.o
// RUN: malic --verify --core mali-g610 --preamble %s -o %t.g610.o
// RUN: mali-sim %t.g52.o --bind '0=u32[6]' | FileCheck %s -DWANTED='1 0 0 95 0 3'
// RUN: mali-sim %t.g57.o --bind '0=u32[6]' | FileCheck %s -DWANTED='1 0 0 31 0 1'
// RUN: mali-sim --device mali-g52 -- mali-run %t.g52.o --bind '0=u32[6]' | FileCheck %s -DWANTED='3 3 3 95 0 3'
// RUN: mali-sim --device mali-g57 -- mali-run %t.g57.o --bind '0=u32[6]' | FileCheck %s -DWANTED='5 18 18 31 0 1'
// RUN: mali-sim --device mali-g610 -- mali-run %t.g610.o --bind '0=u32[6]' | FileCheck %s -DWANTED='4 18 18 127 0 1'
// CHECK: binding0 = [[WANTED]]{{$}}
#version 450
#extension GL_ARM_shader_core_builtins : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer B { uint count, lastCore, core, lastWarp, warps[2]; };
void main() {
  if (gl_LocalInvocationIndex % 31 == 0)
    warps[gl_LocalInvocationIndex / 31] = gl_WarpIDARM;
  count = gl_CoreCountARM;
  lastCore = gl_CoreMaxIDARM;
  core = gl_CoreIDARM;
  lastWarp = gl_WarpMaxIDARM;
}
