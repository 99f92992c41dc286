// RUN: malic --core g57 --emit-llvm %s | FileCheck %s --implicit-check-not=fptrunc
#version 450
layout(location = 0) in mediump vec2 uv;
layout(location = 1) in mediump vec4 tint;
layout(location = 2) in highp vec2 exact;
layout(binding = 0) uniform mediump sampler2D image;
layout(binding = 1) uniform Block { mediump vec2 scale, bias; };
layout(location = 0) out mediump vec4 color;
layout(location = 1) out mediump vec2 lone;
layout(location = 2) out mediump vec2 tiny;

void main() {
  // Coordinates stay wide. The texel, the varying and the product are halves.
  // CHECK:         load.varying.v2f32(i32 0,
  // CHECK:         sample.v4f16
  // CHECK:         load.varying.v4f16(i32 1,
  // CHECK-COUNT-2: fmul {{.*}} <2 x half>
  color = texture(image, uv) * tint;

  // One operation does not pay for narrowing its operands.
  // CHECK-COUNT-2: @llvm.fma.f32
  mediump vec2 copy = exact;
  lone = copy * scale + bias;

  // This constant would be a subnormal half.
  // CHECK-COUNT-2: fmul {{.*}} float
  tiny = tint.xy * 1e-6;
  // CHECK: store.color.v4f16(i32 0,
}
