// A lock makes progress in each way of writing it, whoever optimises. Each of
// eight lanes adds one under each lock.
// DEFINE: %{run} = mali-sim %t.o --max-steps 100000 --global 8 --arg 'u32[6]' | FileCheck %s
// RUN: malic --core %core --verify %s -o %t.o && %{run}
// RUN: malic --core %core -O0 %s -o %t.o && %{run}
// RUN: clang-22 -target spir64 -O2 -c -emit-llvm %s -o %t.bc
// RUN: llc -march=mali -mcpu=%core -filetype=obj %t.bc -o %t.o && %{run}
// RUN: clang-22 -target spir64 -O0 -c -emit-llvm %s -o %t.bc
// RUN: llc -march=mali -mcpu=%core -O0 -filetype=obj %t.bc -o %t.o && %{run}
// CHECK: arg0 = 0 0 0 8 8 8{{$}}
kernel void count(volatile global uint *p) {
  for (bool done = false; !done;)
    if (atomic_cmpxchg(p, 0, 1) == 0) {
      p[3] += 1;
      atomic_xchg(p, 0);
      done = true;
    }
  for (;;)
    if (atomic_xchg(p + 1, 1) == 0) {
      p[4] += 1;
      p[1] = 0;
      break;
    }
  while (atomic_cmpxchg(p + 2, 0, 1) != 0) {}
  p[5] += 1;
  atomic_xchg(p + 2, 0);
}
