// A colon in a path is escaped in the depfile, so make reads the rule: a.o is up to date until its source is newer.
// RUN: rm -rf %t && mkdir -p %t/a:b && cp %s %t/a:b/a.comp && cd %t
// RUN: malic a:b/a.comp -o a.o --depfile a.d
// RUN: printf 'include a.d\na.o:\n\techo remade\n' > Makefile
// RUN: make -q a.o
// RUN: touch -t 200001010000 a.o && make -s a.o | FileCheck %s
// CHECK: remade{{$}}
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint v[]; };
void main() { v[gl_GlobalInvocationID.x] *= 3u; }
