// A label behind a loop without a break lies outside it: all four lanes meet.
// DEFINE: %{run} = mali-sim %t.o --max-steps 100000 --global 4 --arg u32:3,0,3,1 | FileCheck %s
// RUN: malic --core %core -cl-std=CL2.0 --verify %s -o %t.o && %{run}
// RUN: malic --core %core -cl-std=CL2.0 -O0 %s -o %t.o && %{run}
// CHECK: arg0 = 4242 4141 4242 4141{{$}}
kernel void k(global uint *v) {
  uint key = v[get_global_id(0)], sum = 0, n = 0;
  for (uint i = 0;; ++i)
    if (i == key) {
      sum += sub_group_reduce_add(1u);
      goto first;
    }
first:
  sum += sub_group_reduce_add(10u);
  while (1)
    if (n++ == key) {
      sum += sub_group_reduce_add(100u);
      goto cleanup;
    }
cleanup:
  v[get_global_id(0)] = sum + sub_group_reduce_add(1000u);
}
