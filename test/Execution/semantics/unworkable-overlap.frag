// Two variables never share a location, nor two resources a descriptor.
// RUN: %refuses malic --core %core -DUNPLACED %s -o %t.o 2>&1 | FileCheck %s --check-prefix=LOCATION
// LOCATION: output '{{.*}}' overlaps '{{.*}}' at location 0
// RUN: %refuses malic --core %core %s --map ubo:0.0=0.0 --map ubo:0.1=0.1 -o %t.o 2>&1 | FileCheck %s --check-prefix=MAP
// MAP: the uniform_buffer of set 0, binding 1 overlaps the uniform_buffer of set 0, binding 0 at index 1
// RUN: malic --core %core %s --map ubo:0.0=0.0 --map ubo:0.1=0.2 -o %t.o
#version 450
layout(binding = 0) uniform A { vec4 x; } a[2];
layout(binding = 1) uniform B { vec4 y; };
layout(location = 0) out vec4 first;
#ifdef UNPLACED
out vec4 second;
#else
layout(location = 1) out vec4 second;
#endif
void main() {
  first = a[1].x;
  second = y;
}
