/*
DEFINE: %{run} = mali-sim %t.o --bind 0=i32:0,1,2,3,4,5,6,7 --bind \
DEFINE:   1=i32[8] --bind 2=i32[8] --bind 3=i32[8] --bind 4=i32[8] | FileCheck %s \
DEFINE:   --match-full-lines
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
RUN: glslangValidator -V --quiet  %s -o %t.spv
RUN: spirv-opt -O %t.spv -o %t.opt.spv
RUN: malic --verify --core g57 %t.opt.spv -o %t.o && %{run}
*/
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer In { int inputs[]; };
layout(binding = 1) buffer A { int switched[]; };
layout(binding = 2) buffer B { int searched[]; };
layout(binding = 3) buffer C { int swapped[]; };
layout(binding = 4) buffer D { int counted[]; };

int calls = 0;

int classify(int x) {
  int r = 0;
  switch (x) {
  case 0: r += 1; // Falls through.
  case 1: r += 10; break;
  case 3: case 5: return -x;
  default: r = 100;
  case 7: r += 7;
  }
  return r;
}

// Returns from two loops, and changes a global and a parameter in them.
bool factor(int x, out int a, inout int steps) {
  for (a = 2; a < x; ++a)
    for (int b = a; b < x; ++b) {
      ++calls;
      if (a * b < x)
        continue;
      ++steps;
      if (a * b == x)
        return true;
      break;
    }
  return false;
}

void main() {
  uint i = gl_LocalInvocationID.x;
  int x = inputs[i];
  // CHECK: binding1 = 11 10 107 -3 107 -5 107 7
  switched[i] = classify(x);

  // CHECK: binding2 = 0 0 0 -1 21 -3 21 -5
  int a, steps = 0;
  searched[i] = factor(x, a, steps) ? 10 * a + steps : -steps;

  // The phis of a loop are a parallel copy.
  // CHECK: binding3 = 21 21 12 21 12 21 12 21
  int p = 1, q = 2, n = 0;
  do {
    int t = p;
    p = q;
    q = t;
  } while (++n < x);
  swapped[i] = 10 * p + q;

  // CHECK: binding4 = 0 0 0 1 1 4 2 7
  counted[i] = calls;
}
