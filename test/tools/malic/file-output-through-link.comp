// -o writes through a symbolic link, as other compilers do, and leaves the link in place.
// RUN: rm -rf %t && mkdir %t && touch %t/real.s && ln -s real.s %t/link.s
// RUN: malic -S %s -o %t/link.s
// RUN: test -L %t/link.s
// RUN: FileCheck %s < %t/real.s
// CHECK: {{^}}main:
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint v[]; };
void main() { v[gl_GlobalInvocationID.x] *= 3u; }
