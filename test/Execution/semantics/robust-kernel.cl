// With --robust a kernel's pointers stay within the buffers that they came from,
// through a loop, a choice, a call and a copy.
// DEFINE: %{run} = mali-sim %t.o --global 1 --arg i32:1,2,3 --arg i32:10 --arg i32:9,9,9,9 --arg i32:5 | FileCheck %s
// RUN: malic --core %core --robust --verify %s -o %t.o && %{run}
// RUN: malic --core %core --robust -O0 %s -o %t.o && %{run}
// CHECK: arg0 = 1 2 3{{$}}
// CHECK: arg2 = 6 10 0 0{{$}}
typedef struct { int x[2]; } Pair;
int sum(global int *p, int n) {
  int total = 0;
  for (global int *end = p + n; p != end; ++p)
    total += *p;
  return total;
}
kernel void k(global int *a, global int *b, global int *out, int n) {
  for (int i = 0; i < 2; ++i)
    out[i] = sum(i ? b : a, n);
  ((global Pair *)out)[1] = ((global Pair *)a)[n];
  a[-1] = a[n] = 7;
}
