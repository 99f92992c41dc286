#version 450
// Ends, but after more steps than the simulator is given at first.
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uint words[8]; };

#define TWICE(step) step step
void main() {
    uint x = words[0];
    for (uint i = 0; i < 25000; i++) {
        TWICE(TWICE(TWICE(TWICE(TWICE(x = (x ^ x >> 7) * 5 + i;)))))
    }
    words[gl_WorkGroupID.x + 1] = x;
}
