// 96 values live across a compare-exchange, beside a private array so large that
// the spill slots are beyond the reach of an immediate offset.

// DEFINE: %{flags} = --core g57 -O2
// DEFINE: %{run} = malic --verify %{flags} %s -o %t.o --format json | FileCheck %s --check-prefix=STATS && \
// DEFINE:   mali-sim %t.o --arg u32[96]:iota --arg u32:0,0 --arg u32:9000 | FileCheck %s
// RUN: %{run}
// REDEFINE: %{flags} = --core g52 -O2
// RUN: %{run}

// STATS: "spills": {{[1-9]}}
// The sum of 0 to 95, plus 9000.
// CHECK: arg1 = 7 13560

#define LOAD(n) uint4 v##n = in[3 * n]; uint4 w##n = in[3 * n + 1]; uint4 x##n = in[3 * n + 2];
#define ADD(n) sum += v##n + w##n + x##n;
#define EIGHT(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7)

kernel void spills(volatile global uint4 *in, global uint *out, uint place) {
  volatile uint large[10000];
  large[place] = place;
  EIGHT(LOAD)
  uint4 sum = atomic_cmpxchg(out, 0, 7);
  EIGHT(ADD)
  out[1] = sum.x + sum.y + sum.z + sum.w + large[place];
}
