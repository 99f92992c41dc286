// Bifrost's CLPER takes its value from a register, so the constant 0 needs one. A sum of zeros is 0.
// RUN: malic --core %core -cl-std=CL2.0 %s -o %t.o
// RUN: mali-sim %t.o --global 4 --arg 'i32[4]:9' | FileCheck %s
// CHECK: arg0 = 0 0 0 0{{$}}
kernel void sum(global int *out) { out[get_global_id(0)] = sub_group_reduce_add(0); }
