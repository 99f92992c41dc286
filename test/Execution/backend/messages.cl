// Messages finish as late as they may, so each result shows a wait in place.

// DEFINE: %{flags} = --core g57 -O2
// DEFINE: %{run} = malic --verify -cl-std=CL2.0 %{flags} %s -o %t.o && \
// DEFINE:   mali-sim %t.o --entry exchange --global 32 --arg u32[32] --arg u32[32] --arg 2d,r32ui,32x1 | FileCheck %s && \
// DEFINE:   mali-sim %t.o --entry dead_lanes --arg u32[64]:iota --arg u32[1] | FileCheck %s --check-prefix=DEAD && \
// DEFINE:   mali-sim %t.o --entry ends_in_barrier --global 32 --arg u32[1] | FileCheck %s --check-prefix=LAST && \
// DEFINE:   mali-sim %t.o --entry empty --arg u32:5 | FileCheck %s --check-prefix=EMPTY
// RUN: %{run}
// REDEFINE: %{flags} = --core g57 -O0
// RUN: %{run}
// REDEFINE: %{flags} = --core g52 -O2
// RUN: %{run}
// REDEFINE: %{flags} = --core g72 -O2
// RUN: %{run}

// Each work-item reads what one in another warp wrote to each kind of memory.
// CHECK: arg1 = 3472 3361 3250 3139 3028 2917 2806 2695 2584 2473 2362 2251 2140 2029 1918 1807 1696 1585 1474 1363 1252 1141 1030 919 808 697 586 475 364 253 142 31
kernel void exchange(global uint *buffer, global uint *out,
                     read_write image2d_t image) {
  local uint shared[32];
  volatile uint stack[32];
  uint i = get_local_id(0), other = 31 - i;
  buffer[i] = i;
  shared[i] = 10 * i;
  write_imageui(image, (int2)(i, 0), (uint4)(100 * i));
  stack[other] = 31;
  barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE);
  out[i] = buffer[other] + shared[other] +
           read_imageui(image, (int2)(other, 0)).x + stack[other];
}

// The unused words of each load still arrive, and must not land on a sum.
// DEAD: arg1 = 480
kernel void dead_lanes(volatile global uint4 *in, global uint *out) {
  uint sum = 0;
#pragma unroll
  for (int i = 0; i != 16; ++i) {
    uint4 all = in[i];
    sum += all.x;
  }
  *out = sum;
}

// LAST: arg0 = 32
kernel void ends_in_barrier(global uint *count) {
  atomic_inc(count);
  barrier(CLK_GLOBAL_MEM_FENCE);
}

// EMPTY: arg0 = 5
kernel void empty(global uint *untouched) {}
