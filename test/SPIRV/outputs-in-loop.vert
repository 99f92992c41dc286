// A loop that updates one member of gl_PerVertex does not write the others.
// RUN: malic --core g57 --emit-llvm=input %s > %t.ll
// RUN: FileCheck %s --implicit-check-not="call void" < %t.ll
#version 450
layout(location = 0) in vec4 position;

// CHECK: call void @llvm.mali.store.position(
void main() {
  gl_Position = position;
  while (gl_Position.x < 10.0)
    gl_Position.x *= 2.0;
}
