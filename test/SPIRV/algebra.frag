// RUN: malic --core g57 --emit-llvm %s | FileCheck %s
#version 450
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out float merged;
layout(location = 1) out vec3 shifted;
layout(location = 2) out float summed;
layout(location = 3) out float tested;

// The comments below account for every float operation.
// RUN: malic --core g57 --emit-llvm %s | grep -E '= f(add|mul|div)|call.* @llvm.(fma|sqrt)' | count 11
void main() {
  // One multiply-add: the constants meet and merge.
  // CHECK-DAG: @llvm.fma.f32(float %{{[0-9]+}}, float 4.000000e+00, float 1.200000e+01)
  merged = (a.x + 2.0) * 8.0 / 2.0 + 4.0 + a.y * 0.0;

  // Six sums: terms keep their order.
  shifted = a.xyz + b.x + b.y;

  // Two multiply-adds: the last term joins the first product.
  summed = dot(a.zw, b.zw) + a.y;

  // Two operations, and no root.
  // CHECK-DAG: fcmp {{.*}}olt float %{{[0-9]+}}, 9.000000e+00
  tested = length(a.xw) < 3.0 ? a.x : b.x;
}
