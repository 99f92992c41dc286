/*
RUN: malic --core g57 --emit-llvm=input %s | FileCheck %s
RUN: malic --core g57 --emit-llvm=input %s --map ubo:0.7=1.3 \
RUN:   --map texture:0.0=1.0 --map texture:1.2=2.8 --map sampler:1.2=2.10 \
RUN:   | FileCheck %s --check-prefix=MAPPED
RUN: not malic --core g57 %s --map ubo:0.7=62.0 --map texture:0.0=1.0 \
RUN:   --map texture:1.2=2.8 --map sampler:1.2=2.10 2>&1 \
RUN:   | FileCheck %s --check-prefix=RESERVED
*/
#version 450
layout(set = 0, binding = 0) uniform textureBuffer texels;
layout(set = 0, binding = 1) uniform sampler2D unused;
layout(set = 1, binding = 2) uniform sampler2D pair[2];
layout(set = 0, binding = 7) uniform Block { vec4 first; vec2 uv; };
layout(location = 0) out vec4 color;

// Combined images and samplers come first, and an unused binding takes no room.
// CHECK: ubo.load.f32(i32 0, i32 16)
// CHECK: sample.v4f32(i32 1, i32 [[#0x4000001]], i32 [[#0x3000001]],
// CHECK: fetch.v4f32(i32 4, i32 [[#0x4000002]], i32 [[#0x3000000]],
// CHECK: {kind: texture, name: pair, set: 1, binding: 2, array_size: 2, table: 4}
// CHECK-SAME: {kind: texture, name: texels, table: 4, index: 2}
// CHECK-SAME: {kind: uniform_buffer, name: Block, binding: 7}
// CHECK-SAME: size: 24

// MAPPED: ubo.load.f32(i32 [[#0x1000003]], i32 16)
// MAPPED: sample.v4f32(i32 1, i32 [[#0x2000009]], i32 [[#0x200000b]],
// MAPPED: {kind: uniform_buffer, name: Block, binding: 7, table: 1, index: 3}

// RESERVED: the resource map puts set 0, binding 7 at table 62, index 0
void main() { color = texture(pair[1], uv) + texelFetch(texels, 3); }
