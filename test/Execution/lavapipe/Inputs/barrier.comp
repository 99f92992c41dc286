#version 450
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool WAITS = true;
layout(binding = 0) buffer B { uint given[64], reversed[64]; };
shared uint staged[64];
void main() {
  uint i = gl_LocalInvocationIndex;
  staged[i] = 0;
  barrier();
  staged[i] = given[i] + i;
  if (WAITS)
    barrier();
  reversed[i] = staged[63 - i];
}
