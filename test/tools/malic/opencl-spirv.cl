// SPIR-V for OpenCL may use libclc, local memory and images, and its faults are reported.
// REQUIRES: llvm-spirv
// RUN: clang-22 -target spirv64 -O2 -c %s -o %t.spv
// RUN: malic --entry swap %t.spv -o %t.o
// RUN: mali-sim %t.o --global 2 --local 2 --arg f32:0,100 | FileCheck %s
// CHECK: arg0 = 1 0{{$}}
// RUN: spirv-dis %t.spv -o %t.spvasm && malic --entry texel %t.spvasm -o %t.o
// RUN: mali-sim %t.o --global 1 --arg 2d,rgba32f,2x1:1,2,3,4,5,6,7,8 --arg 'f32[4]' | FileCheck %s --check-prefix=IMAGE
// IMAGE: arg1 = 5 6 7 8{{$}}

// RUN: not env MALI_LLVM_SPIRV=%t.absent malic %t.spv 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: error: cannot run '{{.*}}absent', which MALI_LLVM_SPIRV names
// RUN: head -c 202 %t.spv > %t.short.spv && %refuses malic %t.short.spv
// RUN: clang-22 -target spirv32 -O2 -c %s -o %t.32.spv && %refuses malic %t.32.spv

kernel void swap(global float *v) {
  local float shared[2];
  size_t i = get_local_id(0);
  shared[i] = erf(v[i]);
  barrier(CLK_LOCAL_MEM_FENCE);
  v[i] = shared[i ^ 1];
}

kernel void texel(read_only image2d_t image, global float4 *out) {
  const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  *out = read_imagef(image, nearest, (int2)(1, 0));
}
