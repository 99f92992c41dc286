// -g shows the source among the code, and the lines' costs add up to the
// report's. llc's remark has the report's figures.

// DEFINE: %{check} = %python %S/Inputs/same-figures.py %s %t
// RUN: malic --core mali-g57 -g %s | FileCheck %s
// RUN: malic --core mali-g52 -g %s | FileCheck %s
// RUN: %{check} mali-g57
// RUN: %{check} mali-g52

#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { float values[]; };

void main() {
  float x = values[gl_GlobalInvocationID.x];
  // CHECK:      report-lines.comp:[[#@LINE+2]]: if (x > 1.0) {
  // CHECK:      BRANCH
  if (x > 1.0) {
    // CHECK:    report-lines.comp:[[#@LINE+2]]: values[0] = inversesqrt(x);
    // CHECK:    FRSQ
    values[0] = inversesqrt(x);
    values[9] += x;
  }
}

// CHECK: inst {{.*}} cycles of each line
// CHECK: 1.000 report-lines.comp:15: float x =
// CHECK: 2.000 report-lines.comp:22: values[9] += x;
