// No undefined value deletes the code around it: the last store happens.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: mali-sim %t.o --max-steps 100000 --bind '0=u32:0,0,0,0,0,0,0,0,9' 2>&1 | FileCheck %s
// CHECK: binding0 = {{([0-9]+ ){4}7}}
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uvec4 counts; uint last, a, b, c, nine; };
void use(uint x) {
  if ((x & 1) != 0)
    counts[x & 2] += 1;
}
void main() {
  uint unset[32];
  for (int i = 0; i < 2; ++i) {
    use(uint(int8_t(float(i) * 1000.0)));
    use(uint(int64_t(float(i) * 1e30)));
    use(uint(int(double(i) * 1e30lf)));
    use(uint((-2147483647 - i) / -i));
    use(uint(5 % i));
    use(uint(7l / int64_t(i)));
    use(1u << 40 * i);
    use(counts[nine << 20]);
    unset[i] = 1;
    use(unset[i + 1]);
  }
  last = 7;
}
