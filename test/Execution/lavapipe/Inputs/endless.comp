#version 450
// No integer of the inputs is as large as 100.
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uint count; uint terms[4]; };

void main() {
    for (uint i = 0; terms[i % 4] < 100; i++)
        count = i;
}
