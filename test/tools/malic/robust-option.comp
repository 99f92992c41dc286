// RUN: malic --robust --emit-llvm=input %s | FileCheck %s
// RUN: malic --emit-llvm=input %s | FileCheck %s --check-prefix=PLAIN --implicit-check-not=mali-robust
// CHECK: define {{.*}} @main() #[[ENTRY:[0-9]+]]
// CHECK: attributes #[[ENTRY]] = {{.*}}"mali-robust"
// PLAIN: define {{.*}} @main()
#version 450
layout(binding = 0) buffer B { uint v[]; };
void main() { v[gl_GlobalInvocationID.x] = 1u; }
