// --png writes into a named pipe and does not replace it. Descriptor 3 keeps the pipe open, so nothing blocks.
// RUN: rm -rf %t && mkdir %t && mkfifo %t/pipe
// RUN: malic %s -o %t/a.o
// RUN: bash -c "mali-sim %t/a.o --png target0=%t/pipe 3<> %t/pipe"
// RUN: test -p %t/pipe
#version 450
layout(location = 0) out vec4 colour;
void main() { colour = vec4(1); }
