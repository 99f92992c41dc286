// Code before a break or a return sees the lanes of that trip, in OpenCL C too,
// and code behind the loop sees all four. Lanes with one key count each other.
// DEFINE: %{run} = mali-sim %t.o --max-steps 100000 --global 4 --arg u32:3,0,3,1 | FileCheck %s
// RUN: malic --core %core -cl-std=CL2.0 --verify %s -o %t.o && %{run}
// RUN: malic --core %core -cl-std=CL2.0 -O0 %s -o %t.o && %{run}
// CHECK: arg0 = 4222 4111 4222 4111{{$}}
uint count(uint each) { return sub_group_reduce_add(each); }
uint find(uint key) {
  for (uint i = 0;; ++i)
    if (i == key)
      return count(1);
}
kernel void k(global uint *v) {
  uint key = v[get_global_id(0)], sum = find(key), i = 0;
  while (true) {
    if (i++ != key)
      continue;
    do sum += count(10); while (0);
    sum += count(100);
    break;
  }
  v[get_global_id(0)] = sum + count(1000);
}
