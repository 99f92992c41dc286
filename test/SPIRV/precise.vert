// RUN: malic --core g57 --emit-llvm %s | FileCheck %s
#version 450
layout(location = 0) in vec4 a;
layout(location = 1) in mediump vec2 b;
layout(location = 0) out float exact;
layout(location = 1) out float loose;
layout(location = 2) invariant out mediump vec2 same;

void main() {
  // CHECK:      [[P:%.*]] = fmul afn float
  // CHECK:      fadd afn float [[P]],
  precise float sum = a.x * a.y + a.z;
  exact = sum;

  // CHECK:      call nsz contract afn float @llvm.fma.f32({{.*}}, float 6.0{{.*}}, float 2.0
  loose = (a.w * 3.0 + 1.0) * 2.0;

  // An invariant result is neither rearranged nor narrowed.
  // CHECK-NOT:  half
  // CHECK:      fmul afn float {{.*}}, 5.0
  // CHECK:      fadd afn float {{.*}}, 1.0
  // CHECK:      fmul afn float {{.*}}, 7.0
  same = (b * 5.0 + 1.0) * 7.0;
}
