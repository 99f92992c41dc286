// A workgroup on the G52 has at most 384 threads, so one of 768 is refused. 256 always fit.
// RUN: malic --core mali-g52 -DROWS=8 %s -o %t.o
// RUN: %refuses malic --core mali-g52 -DROWS=24 %s -o %t.large.o
#version 450
layout(local_size_x = 32, local_size_y = ROWS) in;
layout(binding = 0) buffer B { uint v; };
void main() { v = 1; }
