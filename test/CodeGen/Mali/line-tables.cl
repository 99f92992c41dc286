// RUN: clang -target spir64 -O2 -g -c -emit-llvm %s -o %t.bc
// RUN: llc -march=mali -verify-machineinstrs -filetype=obj %t.bc -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o
// RUN: llvm-objdump -d -l %t.o | FileCheck %s
// RUN: llc -march=mali -mcpu=mali-g52 -verify-machineinstrs -filetype=obj %t.bc \
// RUN:   -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o
// RUN: llvm-objdump -d -l %t.o | FileCheck %s --check-prefix=CLAUSE

// CLAUSE: line-tables.cl:{{[0-9]+}}
kernel void square(global float *data) {
  // CHECK:      line-tables.cl:[[#@LINE+2]]
  // CHECK-NEXT: LOAD.i32
  float x = data[0];
  // CHECK:      line-tables.cl:[[#@LINE+2]]
  // CHECK-NEXT: FMA.f32
  float y = x * x;
  data[1] = y;
}
