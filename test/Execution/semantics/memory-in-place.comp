// A readonly buffer may be bound again as a writable one, unless one of them is
// restrict. Only then may a load move past a store.
// RUN: malic --core %core --emit-llvm -DQUALIFIER= %s | FileCheck %s --check-prefix=SHARED
// RUN: malic --core %core --emit-llvm -DQUALIFIER=restrict %s | FileCheck %s --check-prefix=APART
// SHARED:      load i32, {{.*}}, align 16{{$}}
// SHARED-NEXT: @llvm.mali.buffer.address
// APART:       load i32, {{.*}}!invariant.load
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer A { uint a; };
layout(binding = 1) QUALIFIER buffer B { uint b, c; };
void main() {
  uint before = a;
  b = 1;
  c = before;
}
