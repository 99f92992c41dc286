// An output never replaces an input, so a --depfile that names the source is refused and the source is kept.
// RUN: rm -rf %t && mkdir %t && cp %s %t/a.comp
// RUN: %refuses malic %t/a.comp -o %t/a.o --depfile %t/a.comp
// RUN: cmp %s %t/a.comp
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint v[]; };
void main() { v[gl_GlobalInvocationID.x] *= 3u; }
