// 96 values live across a compare-exchange, beside a private array so large that
// the spill slots are beyond the reach of an immediate offset.

// DEFINE: %{flags} = --core g57 -O2
// DEFINE: %{run} = malic --verify %{flags} %s -o %t.o --format json | FileCheck %s --check-prefix=STATS && \
// DEFINE:   mali-sim %t.o --arg u32[96]:iota --arg u32:100,0 --arg u32:9000 | FileCheck %s
// RUN: %{run}
// REDEFINE: %{flags} = --core g52 -O2
// RUN: %{run}

// STATS: "spills": {{[1-9]}}
// The eight groups of twelve words change places, and each word gains 100.
// CHECK: arg0 = 184 185 186 187 188 189 190 191 192 193 194 195 172 173 174 175 176 177 178 179 180 181 182 183
// CHECK-SAME: 160 161 162 163 164 165 166 167 168 169 170 171 148 149 150 151 152 153 154 155 156 157 158 159
// CHECK-SAME: 136 137 138 139 140 141 142 143 144 145 146 147 124 125 126 127 128 129 130 131 132 133 134 135
// CHECK-SAME: 112 113 114 115 116 117 118 119 120 121 122 123 100 101 102 103 104 105 106 107 108 109 110 111
// CHECK: arg1 = 7 9000

#define LOAD(n) uint4 a##n = v[3 * n], b##n = v[3 * n + 1], c##n = v[3 * n + 2];
#define STORE(n)                                                               \
  v[21 - 3 * n] = a##n + old;                                                  \
  v[22 - 3 * n] = b##n + old;                                                  \
  v[23 - 3 * n] = c##n + old;
#define EIGHT(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7)

kernel void spills(volatile global uint4 *v, global uint *out, uint place) {
  volatile uint large[10000];
  large[place] = place;
  EIGHT(LOAD)
  uint old = atomic_cmpxchg(out, 100, 7);
  EIGHT(STORE)
  out[1] = large[place];
}
