/*
DEFINE: %{run} = mali-sim %t.o --size 2,2 --varying 0=f32:0,0 --ddx \
DEFINE:   0=f32:2,0 --ddy 0=f32:0,2 | FileCheck %s --match-full-lines
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
RUN: malic --core g57 --emit-llvm=input %s | FileCheck %s --check-prefix=IR
*/
#version 450
layout(location = 0) in vec2 p;
layout(location = 0) out vec2 color;

void main() {
  // The first pixel goes on as a helper, so its neighbours have derivatives.
  // IR: call void @llvm.mali.kill(i1
  if (p.x + p.y < 3.0) {
    color = vec2(0);
    discard;
  }
  color = vec2(dFdxFine(p.x * p.x), dFdyFine(p.y * p.y * p.y));

  // Here the kill is all that ends the loop for the last pixel.
  // IR: call void @llvm.mali.terminate()
  for (float n = 0.0; p.x + p.y > 5.0 || n < 2.0; ++n)
    if (n > p.x + 3.0)
      discard;
  // CHECK: target0[0,0] = -
  // CHECK: target0[1,0] = 8 26{{.*}}
  // CHECK: target0[0,1] = 8 26{{.*}}
  // CHECK: target0[1,1] = -
}
