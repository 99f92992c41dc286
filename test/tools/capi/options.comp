// RUN: glslangValidator --quiet -V %s -o %t.spv
// RUN: mali-test-options %t.spv | FileCheck %s
// CHECK:      cut to 11
// CHECK-NEXT: default: main, size 32, pushed, ubo 0.0, barrier 1, no figure -1{{$}}
// CHECK-NEXT: attribute: main, size 32, not pushed,
// CHECK-NEXT: constant: main, size 64,
// CHECK-NEXT: placed: {{.*}} ubo 3.5,
// CHECK-NEXT: unplaced: {{.*}}no place for set 1, binding 2
// CHECK-NEXT: robust: {{.*}}, robust
// CHECK-NEXT: entry: {{.*}}'other'
// CHECK-NEXT: text: assembly

// malic has the same options.
// RUN: malic %t.spv --map ssbo:0.0=7.0 --map ubo:1.2=3.5 --disable push-ubo -o %t.o
// RUN: mali-example-loader %t.o | FileCheck %s --check-prefix=MALIC
// MALIC:     set 1, binding 2: table 3, index 5
// MALIC:     bind buffer 50331653
// MALIC-NOT: = buffer

#version 450
layout(local_size_x = 32, local_size_x_id = 0) in;
layout(set = 1, binding = 2) uniform Settings { uint step; };
layout(binding = 0) buffer Data { uint values[]; };

void main() {
  uint next = values[gl_LocalInvocationID.x + step];
  barrier();
  values[gl_LocalInvocationID.x] = next;
}
