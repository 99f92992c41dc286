// In a loop, `a || b` is one branch when `b` only compares.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: mali-sim %t.o --bind 0=f32:7,-2,0,0,0,0,0,0,0 | FileCheck %s
// CHECK: binding0 = 7 -2 0 0 1 2 0 0 0{{$}}
// RUN: malic --core %core --emit-llvm %s -o - | FileCheck %s --check-prefix=JOINED
// JOINED:     fcmp {{.*}}olt
// JOINED-NOT: br i1
// JOINED:     fcmp {{.*}}oge

#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data {
  float count, first, inside[];
};

void main() {
  int trips = int(count);
  float start = first;
  for (int i = 0; i < trips; ++i) {
    vec4 p = vec4(start + float(i)) + vec4(0, 1, 2, 3);
    if (any(lessThan(p, vec4(0))) || any(greaterThanEqual(p, vec4(5))))
      continue;
    inside[i] = p.y;
  }
}
