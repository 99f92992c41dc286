/*
DEFINE: %{run} = mali-sim %t.o --bind 0=i32:0,1,2,3 --bind 1=i32[28] | \
DEFINE:   FileCheck %s
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
RUN: glslangValidator -V --quiet  %s -o %t.spv
RUN: spirv-opt -O %t.spv -o %t.opt.spv
RUN: malic --verify --core g57 %t.opt.spv -o %t.o && %{run}
RUN: malic --core g57 --emit-llvm=input %s | FileCheck %s --check-prefix=IR
*/
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) readonly buffer In { int inputs[]; };
layout(binding = 1) buffer Out { int results[7][4]; };

struct Item { bool flag; ivec3 v; };

// Only the large array that is written dynamically needs memory.
// IR:     @table = private unnamed_addr addrspace(2) constant
// IR:     alloca [40 x i32]
// IR-NOT: alloca
const int primes[20] = int[](2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43,
                             47, 53, 59, 61, 67, 71);
const Item items[4] = Item[](Item(true, ivec3(1, 2, 3)), Item(false, ivec3(4)),
                             Item(true, ivec3(7, 8, 9)), Item(false, ivec3(0)));

void bump(inout int x) { x += 100; }

void main() {
  uint i = gl_LocalInvocationID.x;
  int x = inputs[i];

  // CHECK:      binding1 = 2 13 31 53
  results[0][i] = primes[5 * x];

  // CHECK-SAME: 3 -4 9 0
  Item item = items[x];
  results[1][i] = item.flag ? item.v.z : -item.v.y;

  // CHECK-SAME: 4 103 102 1
  int small[4] = int[](1, 2, 3, 4);
  bump(small[x == 0 ? 0 : 3 - x + x / 3]);
  results[2][i] = small[3 - x];

  // CHECK-SAME: 9234 1934 1294 1239
  ivec4 v = ivec4(1, 2, 3, 4);
  v[x] = 9;
  results[3][i] = 1000 * v.x + 100 * v.y + 10 * v.z + v.w;

  // CHECK-SAME: 1 3 2 4
  int grid[2][2] = int[][](int[](1, 2), int[](3, 4));
  results[4][i] = grid[x & 1][x >> 1];

  // CHECK-SAME: 0 100 400 900
  int large[40];
  for (int k = 0; k < 37 + x; ++k)
    large[k] = k * k;
  results[5][i] = large[10 * x];

  // CHECK-SAME: 1 5 9 3
  mat3 m = mat3(1, 2, 3, 4, 5, 6, 7, 8, 9);
  results[6][i] = int(m[x % 3][min(x, 2)]);
}
