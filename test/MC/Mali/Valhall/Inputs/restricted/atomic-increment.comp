// In Arm's table, an ATOM1 that returns nothing has the staging direction "read".
#version 450
layout(local_size_x = 16) in;
layout(binding = 0) buffer B { uint n; };
void main() { atomicAdd(n, 1u); }
