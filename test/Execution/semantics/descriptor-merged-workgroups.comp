// A descriptor index must be equal across a warp (rule C9). One that is uniform only within a workgroup needs either a
// loop over the indices, or workgroups that do not share a warp.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --groups 2 --bind '0[0]=2d,r32ui,4x1' --bind '0[1]=2d,r32ui,4x1' | FileCheck %s
// CHECK: binding0{{.*}} = 1 1 1 1{{$}}
// CHECK: binding0{{.*}} = 2 2 2 2{{$}}
#version 450
layout(local_size_x = 4) in;
layout(binding = 0, r32ui) uniform uimage2D images[2];
void main() { imageStore(images[gl_WorkGroupID.x], ivec2(gl_LocalInvocationID.x, 0), uvec4(gl_WorkGroupID.x + 1)); }
