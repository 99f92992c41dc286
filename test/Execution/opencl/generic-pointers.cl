// DEFINE: %{run} = malic --Xfrontend=-cl-std=CL2.0 --verify %s -o %t.o
// DEFINE: %{check} = mali-sim %t.o \
// DEFINE:   --global 4 --local 4 --arg i32[4] --arg i32[4] --arg i32[4] \
// DEFINE:   | FileCheck %s --match-full-lines
// RUN: %{run} --core mali-g57 -O0 && %{check}
// RUN: %{run} --core mali-g57 -O2 && %{check}
// RUN: %{run} --core mali-g52 -O2 && %{check}

// Each work-item picks another address space; the last picks none.
// CHECK: arg0 = 11 21 31 -1
// CHECK: arg1 = 1 2 4 1
// CHECK: arg2 = 11 0 0 0
kernel void spaces(global int *values, global int *kinds, global int *data) {
  local int shared;
  int own = 30;
  int id = get_global_id(0);
  if (id == 0) {
    *data = 10;
    shared = 20;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // The first local and the first private variable are at offset zero.
  int *volatile choices[] = {data, &shared, &own, 0};
  int *p = choices[id];
  values[id] = p ? ++*p : -1;
  kinds[id] = (!p || to_global(p)) + 2 * !!to_local(p) + 4 * !!to_private(p);
}
