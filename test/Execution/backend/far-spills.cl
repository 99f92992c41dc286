// Scalars and vectors spill beside a private array that puts their slots out of
// reach of Valhall's 16-bit offset, while every register is in use.
//
// DEFINE: %{compile} = llc -march=mali -verify-machineinstrs -filetype=obj %t.bc -o %t.o
// DEFINE: %{run} = mali-sim %t.o --global 2 --arg u32[160]:iota --arg u32[2] \
// DEFINE:   --print arg1 | FileCheck %s
// RUN: clang -target spir64 -O1 -c -emit-llvm %s -o %t.bc
// RUN: %{compile} -mcpu=mali-g57 -O0 && %{run}
// RUN: %{compile} -mcpu=mali-g57 -O2 && %{run}
// RUN: %{compile} -mcpu=mali-g52 -O2 && %{run}

// Group n adds 12n + 4, 36n + 12 and 48n + 6, and the array adds 5 + id.
// CHECK: arg1 = 6605 6606

#define EACH(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11)
#define LOAD(n)                                                                \
  uint4 v##n = *(volatile global uint4 *)(in + 12 * n);                        \
  uint s##n = in[12 * n + 4];                                                  \
  uint3 t##n = (uint3)(in[12 * n + 3], in[12 * n + 4], in[12 * n + 5]);
#define ADD(n)                                                                 \
  *sum += s##n;                                                                \
  *sum += t##n.x + t##n.y + t##n.z;                                            \
  *sum += v##n.x + v##n.y + v##n.z + v##n.w;

kernel void k(volatile global uint *in, global uint *out) {
  volatile uint array[10000];
  int id = get_global_id(0);
  volatile global uint *sum = out + id;
  array[9998 + id] = 5 + id;
  EACH(LOAD)
  EACH(ADD)
  *sum += array[9998 + id];
}
