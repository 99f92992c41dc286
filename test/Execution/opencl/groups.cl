// DEFINE: %{run} = malic --Xfrontend=-cl-std=CL2.0 --verify %s -o %t.o
// DEFINE: %{check} = mali-sim %t.o --global 4 --local 4 --arg i32[12]:iota \
// DEFINE:   --arg i32[6] --arg i32[4] --arg i32[4] --arg i32[2] \
// DEFINE:   | FileCheck %s --match-full-lines
// RUN: %{run} --core mali-g57 -O0 && %{check}
// RUN: %{run} --core mali-g57 -O2 && %{check}
// RUN: %{run} --core mali-g52 -O2 && %{check}

#pragma OPENCL EXTENSION cl_khr_subgroups : enable

// CHECK: arg1 = 0 2 4 6 8 10
// CHECK: arg2 = 0 2 6 12
// CHECK: arg3 = 446 446 446 446
// CHECK: arg4 = 4 4
kernel void group(global const int *in, global int *even, global int *sums,
                  global int *facts, global atomic_int *counts) {
  local int staged[6];
  int id = get_local_id(0);
  event_t event = async_work_group_strided_copy(staged, in, 6, 2, 0);
  wait_group_events(1, &event);
  event = async_work_group_copy(even, staged, 6, 0);
  wait_group_events(1, &event);

  sums[id] = sub_group_scan_inclusive_add(staged[id]);
  facts[id] = 100 * get_sub_group_size() +
              10 * sub_group_broadcast(staged[id], 2) +
              sub_group_reduce_max(staged[id]);

  atomic_fetch_add_explicit(&counts[0], 1, memory_order_relaxed);
  int seen = atomic_load(&counts[1]);
  while (!atomic_compare_exchange_weak(&counts[1], &seen, seen + 1))
    ;
}
