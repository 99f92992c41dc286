// The last ID is 2^32 - 1, on every axis.
// RUN: malic %s -o %t.o
// RUN: mali-sim %t.o --global 1,2 --offset 0,4294967294 --arg u64:0,0 | grep -x 'arg0 = 4294967294 4294967295'
// RUN: %refuses mali-sim %t.o --global 1,2 --offset 0,4294967295 --arg u64:0,0 2>&1 | FileCheck %s
// RUN: %refuses mali-sim %t.o --global 1,2 --offset 0,0xffffffffffffffff --arg u64:0,0 2>&1 | FileCheck %s
// RUN: echo '{"dispatches": [{"global_size": [1], "global_offset": [4294967296], "args": [null]}]}' > %t.json
// RUN: %refuses mali-sim --job %t.json %t.o 2>&1 | FileCheck %s
// CHECK: the global offset {{.*}} is beyond 2^32
// RUN: %refuses mali-sim %t.o --groups 67108864 --local 64 --arg u64:0 2>&1 | grep 'global size 4294967296'
kernel void id(global ulong *out) { out[get_local_id(1)] = get_global_id(1); }
