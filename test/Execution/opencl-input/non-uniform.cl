// From OpenCL C 2.0 on, the last workgroup on an axis may be smaller than the others.
// DEFINE: %{compile} = malic --core %core --verify -cl-std=CL2.0 %s -o %t.o
// DEFINE: %{check} = mali-sim %t.o --entry sizes --global 7 --local 3 --offset 10 --arg u32[7] --arg u32[7] --arg u32[7] \
// DEFINE:     | FileCheck %s --check-prefix=SIZES && \
// DEFINE:   mali-sim %t.o --entry required --global 6 --arg u32[6] | FileCheck %s --check-prefix=REQUIRED && \
// DEFINE:   mali-sim %t.o --entry box --global 3,5,3 --local 2,3,2 --arg u32[45] | FileCheck %s --check-prefix=BOX && \
// DEFINE:   mali-sim %t.o --entry together --global 7 --local 4 --arg u32[7]:iota --arg u32[7] --arg u32[7] \
// DEFINE:     | FileCheck %s --check-prefix=TOGETHER && \
// DEFINE:   mali-sim %t.o --entry sub_groups --global 35 --local 32 --arg u32[3] | FileCheck %s --check-prefix=SUB && \
// DEFINE:   mali-sim %t.o --entry scaled --global 5 --local 3 --arg f32[5] --arg f32:6 | FileCheck %s --check-prefix=SCALED
// RUN: %{compile} -O0 && %{check}
// RUN: %{compile} && %{check}
// RUN: %{compile} --preamble && %{check}
// RUN: clang-22 -target spir64 -cl-std=CL2.0 -O2 -c -emit-llvm %s -o %t.bc
// RUN: llc -march=mali -mcpu=%core -filetype=obj %t.bc -o %t.o && %{check}

// A grid that is smaller than one workgroup.
// RUN: mali-sim %t.o --entry sizes --global 2 --local 5 --arg u32[2] --arg u32[2] --arg u32[2] | FileCheck %s --check-prefix=SMALL
// SMALL:      arg0 = 0 101{{$}}
// SMALL-NEXT: arg1 = 25 25{{$}}
// SMALL-NEXT: arg2 = 21 21{{$}}

// DEFINE: %{refused} = %refuses mali-sim %t.o --entry required --global 6 --arg u32[6] 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: %{compile} -cl-uniform-work-group-size && %{refused}
// RUN: %{compile} --features=+whole-grid && %{refused}
// RUN: malic --core %core %s -o %t.o && %{refused}
// REFUSED: error: the global size 6 is not a multiple of the workgroup size 4

// REQUIRED: arg0 = 4 4 4 4 2 2{{$}}
__attribute__((reqd_work_group_size(4, 1, 1))) kernel void required(global uint *v) { v[get_global_id(0)] = get_local_size(0); }

#if __OPENCL_C_VERSION__ >= 200
// SIZES:      arg0 = 1000 1101 1202 1310 1411 1512 1620{{$}}
// SIZES-NEXT: arg1 = 33 33 33 33 33 33 13{{$}}
// SIZES-NEXT: arg2 = 73 73 73 73 73 73 73{{$}}
kernel void sizes(global uint *ids, global uint *own, global uint *grid) {
  size_t i = get_global_linear_id();
  ids[i] = 100 * get_global_id(0) + 10 * get_group_id(0) + get_local_id(0);
  own[i] = 10 * get_local_size(0) + get_enqueued_local_size(0);
  grid[i] = 10 * get_global_size(0) + get_num_groups(0);
}

// The hundreds are the threads of the workgroup, and the rest is the place among them.
// BOX: arg0 = 1200 1201 600 1202 1203 601 1204 1205 602 800 801 400 802 803 401
// BOX-SAME: {{^}} 1206 1207 603 1208 1209 604 1210 1211 605 804 805 402 806 807 403
// BOX-SAME: {{^}} 600 601 300 602 603 301 604 605 302 400 401 200 402 403 201{{$}}
kernel void box(global uint *v) {
  v[get_global_linear_id()] += 100 * get_local_size(0) * get_local_size(1) * get_local_size(2) + get_local_linear_id();
}

// TOGETHER:      arg0 = 3 2 1 0 6 5 4{{$}}
// TOGETHER-NEXT: arg1 = 6 6 6 6 15 15 15{{$}}
// TOGETHER-NEXT: arg2 = 0 1 3 6 4 9 15{{$}}
kernel void together(global uint *v, global uint *sums, global uint *scans) {
  local uint staged[4];
  size_t i = get_global_id(0), size = get_local_size(0);
  event_t copied = async_work_group_copy(staged, v + 4 * get_group_id(0), size, 0);
  wait_group_events(1, &copied);
  sums[i] = work_group_reduce_add(v[i]);
  scans[i] = work_group_scan_inclusive_add(v[i]);
  barrier(CLK_GLOBAL_MEM_FENCE);
  v[i] = staged[size - 1 - get_local_id(0)];
}

// SUB: arg0 = 1 3 32{{$}}
kernel void sub_groups(global uint *v) {
  if (get_global_id(0) != 34)
    return;
  v[0] = get_num_sub_groups();
  v[1] = get_sub_group_size();
  v[2] = get_enqueued_num_sub_groups() * get_max_sub_group_size();
}

// A preamble computes this quotient, so it must run for each size.
// SCALED: arg0 = 2 2 2 3 3{{$}}
kernel void scaled(global float *v, float total) { v[get_global_id(0)] = round(total / get_local_size(0)); }
#endif
