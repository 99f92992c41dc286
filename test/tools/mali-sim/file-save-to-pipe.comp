// --save writes into a named pipe and does not replace it. Descriptor 3 keeps the pipe open, so nothing blocks.
// RUN: rm -rf %t && mkdir %t && mkfifo %t/pipe
// RUN: malic %s -o %t/a.o
// RUN: bash -c "mali-sim %t/a.o --bind 0=u32:1,2,3,4 --save binding0=%t/pipe 3<> %t/pipe"
// RUN: test -p %t/pipe
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint v[]; };
void main() { v[gl_GlobalInvocationID.x] *= 3u; }
