// A float3 is loaded as four lanes and shuffled, which LLVM's optimiser must not
// see in front of an intrinsic with two results.
//
// DEFINE: %{run} = mali-sim %t.o --global 1 --arg f32:0,0,0,0,1.5,-2.25,8,0 \
// DEFINE:   | FileCheck %s --match-full-lines
// RUN: malic --verify %s -o %t.o --core mali-g57 && %{run}
// RUN: malic --verify %s -o %t.o --core mali-g52 && %{run}

// CHECK:      0,0,0 1,1,1
// CHECK-NEXT: 0.5,-0.25,0 1,-2,8
// CHECK-NEXT: 0.75,-0.5625,0.5 1,2,4
kernel void k(constant float3 *in) {
  float3 second;
  int3 exponents;
  float3 first = sincos(in[0], &second);
  printf("%v3hlg %v3hlg\n", first, second);
  first = modf(in[1], &second);
  printf("%v3hlg %v3hlg\n", first, second);
  first = frexp(in[1], &exponents);
  printf("%v3hlg %v3hld\n", first, exponents);
}
