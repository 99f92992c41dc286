#version 450
// Größe × 2
layout(local_size_x = 4) in;
layout(constant_id = 7) const uint factor = 2;
layout(binding = 0) buffer Data { uint values[]; };
void main() { values[gl_GlobalInvocationID.x] *= factor; }
