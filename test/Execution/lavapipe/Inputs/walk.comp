#version 450
// Well defined with these constants. A stride of 0 hangs, and a far start faults.
layout(constant_id = 0) const uint stride = 1;
layout(constant_id = 1) const uint start = 0;
layout(local_size_x = 8) in;
layout(binding = 0) buffer B { uint sums[8]; uint terms[]; };

void main() {
    uint lane = gl_LocalInvocationIndex, sum = lane;
    for (uint i = 0; i <= terms[lane]; i += stride)
        sum += terms[start + i];
    sums[lane] = sum;
}
