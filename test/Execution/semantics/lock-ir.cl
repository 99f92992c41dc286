// The backend finds a lock in IR that no longer has the loops of the source.
// DEFINE: %{run} = mali-sim %t.o --max-steps 200000 --global 8 --arg 'u32[7]' --arg u32:0 | FileCheck %s
// DEFINE: %{clang} = clang-22 -target spir64 -cl-std=CL2.0 -c -emit-llvm %s -o %t.bc
// DEFINE: %{llc} = llc -march=mali -mcpu=%core -filetype=obj %t.bc -o %t.o
// RUN: %{clang} -O2 && %{llc} && %{run}
// RUN: %{clang} -O0 && %{llc} -O0 && %{run}
// CHECK: arg0 = 0 0 4 4 8 8 0{{$}}
bool take(volatile global int *lock) { return atomic_cmpxchg(lock, 0, 1) == 0; }
void drop(volatile global int *lock) { atomic_xchg(lock, 0); }

kernel void k(volatile global int *p, int unlocked) {
  int which = get_global_id(0) & 1;
  for (;;)
    if (take(p + which)) {
      p[2 + which]++;
      drop(p + which);
      break;
    }
  barrier(CLK_GLOBAL_MEM_FENCE);
  for (bool done = false; !done;)
    if (atomic_cmpxchg(p, unlocked, 1) == unlocked) {
      p[4]++;
      atomic_xchg(p, unlocked);
      done = true;
    }
  global atomic_int *lock = (global atomic_int *)(p + 6);
  for (;;) {
    int expected = 0;
    if (atomic_compare_exchange_strong(lock, &expected, 1)) {
      p[5]++;
      atomic_store(lock, 0);
      break;
    }
  }
}
