// DEFINE: %{run} = malic  --verify %s -o %t.o
// DEFINE: %{check} = mali-sim %t.o --global 1 --arg i32[6] --arg i8:-3 \
// DEFINE:   --arg i8:1,0,i16:2,i32:10,20,30 --arg i64:0x500000000 \
// DEFINE:   --arg i16:1,2,3,4,5,6,7,8 --arg i32[2] \
// DEFINE:   | FileCheck %s --match-full-lines
// RUN: %{run} --core mali-g57 -O0 && %{check}
// RUN: %{run} --core mali-g57 -O2 && %{check}
// RUN: %{run} --core mali-g52 -O2 && %{check}

typedef struct {
  char small;
  short medium;
  int large[3];
} Record;

// An inline definition alone must do, at any optimisation level.
inline int pick(Record r) { return r.large[r.medium]; }

// CHECK: arg0 = -3 1 30 5 8 7
kernel void arguments(global int *out, char c, Record r, long l, short8 v,
                      local int *scratch) {
  local volatile int fixed;
  fixed = 3;
  scratch[0] = 4;
  out[0] = c;
  out[1] = r.small;
  out[2] = pick(r);
  out[3] = l >> 32;
  out[4] = v.s7;
  out[5] = fixed + scratch[0];
}
