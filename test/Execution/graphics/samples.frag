#version 450
// Shading for each sample, with samples 0 and 2 masked off. Interpolating x
// gives the sample's position, however that is asked for.
// RUN: %shade --size 1,1 --samples 4 --varying 0=f32:0 --ddx 0=f32:1 \
// RUN:   --bind 0=f32[20] | FileCheck %s
// CHECK: binding0 = [[A:[0-9.]+]] [[A]] [[A]] [[A]] 0.75
// CHECK-SAME: [[B:[0-9.]+]] [[B]] [[B]] [[B]] 0.75
// CHECK-SAME: [[C:[0-9.]+]] [[C]] [[C]] [[C]] 0.75
// CHECK-SAME: [[D:[0-9.]+]] [[D]] [[D]] [[D]] 0.75{{$}}
layout(location = 0) sample in float x;
layout(binding = 0) buffer Results { float results[4][5]; };
layout(location = 0) out float color;

void main() {
  results[gl_SampleID] = float[](gl_SamplePosition.x, gl_FragCoord.x, x,
                                 interpolateAtSample(x, gl_SampleID),
                                 interpolateAtOffset(x, vec2(0.25, 0)));
  gl_SampleMask[0] = 10;
  color = float(gl_SampleID);
}
