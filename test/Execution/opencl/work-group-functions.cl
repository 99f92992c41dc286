// 35 work-items are several warps on every core, of which the last is short.
//
// DEFINE: %{compile} = malic --verify %s -o %t.o
// DEFINE: %{run} = mali-sim %t.o --global 14,5 --local 7,5 --arg i32[9] \
// DEFINE:   | FileCheck %s --match-full-lines
// RUN: %{compile} -cl-std=CL2.0 --core mali-g57 -O0 && %{run}
// RUN: %{compile} -cl-std=CL3.0 --core mali-g57 -O2 && %{run}
// RUN: %{compile} -cl-std=CL2.0 --core mali-g52 -O2 && %{run}
// RUN: %{compile} -cl-std=CL2.0 --core mali-g72 -O2 && %{run}

static int sample(int id) { return (id * 37 + 11 * get_group_id(0)) % 41 - 20; }

// Each result counts the work-items that agree with a serial loop.
// CHECK: arg0 = 70 70 70 70 70 70 70 70 70
kernel void k(global int *right) {
  int id = get_local_linear_id(), x = sample(id);
  int sum = 0, before = 0, least = INT_MAX;
  uint most = 0;
  for (int other = 0; other != 35; ++other) {
    sum += sample(other);
    most = max(most, (uint)sample(other));
    if (other < id) {
      before += sample(other);
      least = min(least, sample(other));
    }
  }

  atomic_add(right++, work_group_reduce_add(x) == sum);
  atomic_add(right++, work_group_reduce_max((uint)x) == most);
  atomic_add(right++, work_group_scan_exclusive_add((float)x) == before);
  atomic_add(right++, work_group_scan_exclusive_min(x) == least);
  atomic_add(right++, work_group_scan_inclusive_add(x * 0x100000001L) ==
                          (before + x) * 0x100000001L);
  atomic_add(right++, work_group_broadcast(x, 3, 4) == sample(31));
  atomic_add(right++, work_group_broadcast((double)x, 1, 0, 0) == sample(1));
  atomic_add(right++, work_group_any(id == 34) && !work_group_any(id == 35));
  atomic_add(right++, work_group_all(id + 1) && !work_group_all(id - 17));
}
