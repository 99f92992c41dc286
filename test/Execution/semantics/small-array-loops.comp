// Loops over an array in registers are unrolled by both pipelines, although the selects that index it make them large.
// So is one that ends by a flag.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: malic --core %core --emit-llvm=input %s -o - | opt -O2 | llc -mcpu=%core -filetype=obj -o %t.llc.o
// RUN: mali-sim %t.o --bind 0=f32:1,2 | FileCheck %s
// RUN: mali-sim %t.llc.o --bind 0=f32:1,2 | FileCheck %s
// CHECK: binding0 = 72 10{{$}}
// RUN: malic --core %core --format json %s | FileCheck %s --check-prefix=STRAIGHT
// RUN: malic --format json %t.llc.o | FileCheck %s --check-prefix=STRAIGHT
// STRAIGHT: "loops": 0
//
// Selects remain where the index has a part that is not known, so that loop is kept.
// RUN: malic --core %core --format json -DOFFSET=int\(second\) %s | FileCheck %s --check-prefix=KEPT
// KEPT: "loops": 1
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { float first, second; };

void main() {
  float s[16], largest = 0.;
  for (int i = 0; i < 16; ++i)
    s[i] = first + float(i);
#ifdef OFFSET
  for (int i = 0; i < 12; ++i)
    s[OFFSET + i + 1] += s[OFFSET + i];
#endif
  for (int i = 0; i < 16; ++i)
    largest = max(largest, s[i] * s[15 - i]);
  first = largest;

  bool more = true;
  float sum = 0.;
  for (int i = 0; more;) {
    sum += second;
    if (++i == 5)
      more = false;
  }
  second = sum;
}
