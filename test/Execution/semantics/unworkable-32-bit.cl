// A module for spir or spirv32 lays out pointers in 32 bits, and is refused.
// RUN: clang-22 -target spir -O2 -c -emit-llvm %s -o %t.spir.bc
// RUN: clang-22 -target spirv32 -O2 -c -emit-llvm %s -o %t.spirv32.bc
// RUN: %refuses llc -march=mali -mcpu=%core %t.spir.bc -o %t.s 2>&1 | FileCheck %s
// RUN: %refuses llc -march=mali -mcpu=%core %t.spirv32.bc -o %t.s 2>&1 | FileCheck %s
// RUN: %refuses malic --core %core %t.spir.bc 2>&1 | FileCheck %s
// RUN: %refuses malic --core %core %t.spirv32.bc 2>&1 | FileCheck %s
// CHECK: made for 32-bit pointers
struct S { global int *p; int n; };
kernel void k(global int *o, global int *a, global int *b) {
  struct S s[2] = {{a, 5}, {b, 7}};
  int i = get_global_id(0);
  o[i] = s[i].p[i] + s[i].n;
}
