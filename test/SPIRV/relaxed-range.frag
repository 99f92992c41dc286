/*
DEFINE: %{run} = mali-sim %t.o --size 1,1 --varying 0=f32:300,300 \
DEFINE:   --varying 1=f32:300,300 | FileCheck %s --match-full-lines
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
RUN: malic --core g57 --no-relaxed-precision %s -o %t.o
RUN: mali-sim %t.o --size 1,1 --varying 0=f32:300,300 --varying 1=f32:300,300 \
RUN:   | FileCheck %s --check-prefix=WIDE
*/

// Only RelaxedPrecision allows half, in which 300 squared overflows.
#version 450
layout(location = 0) in highp vec2 exact;
layout(location = 1) in mediump vec2 relaxed;
layout(location = 0) out highp vec2 first;
layout(location = 1) out mediump vec2 second;

void main() {
  // CHECK: target0[0,0] = {{90000 90000|9e\+04 9e\+04}}{{.*}}
  first = exact * exact;
  // CHECK: target1[0,0] = inf inf{{.*}}
  // WIDE:  target1[0,0] = {{90000 90000|9e\+04 9e\+04}}
  second = relaxed * relaxed;
}
