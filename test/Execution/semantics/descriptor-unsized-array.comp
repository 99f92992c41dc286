// An array of descriptors without a length has as many as are bound. Element 64 is never another binding.
// RUN: seq -f '--bind 0[%%g]=u32:0' 0 64 > %t.binds
// RUN: malic --core %core %s -o %t.o
// RUN: xargs -a %t.binds mali-sim %t.o --bind 1=u32:64,0 | FileCheck %s
// CHECK: binding0[64] = 77{{$}}
// CHECK: binding1 = 64 0{{$}}
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer A { uint x; } many[];
layout(binding = 1) buffer B { uint i, y; };
void main() { many[i].x = 77u; }
