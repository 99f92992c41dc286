// RUN: malic --core g57 -g --emit-llvm %s | FileCheck %s
// RUN: glslangValidator -V -gVS --quiet %s -o %t.spv
// RUN: malic --core g57 -g --emit-llvm %t.spv | FileCheck %s
// RUN: malic --core g57 --emit-llvm %t.spv | not grep '!dbg'
// RUN: malic --verify --core g52 -g %t.spv -o %t.o
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float x; };

// CHECK: fmul {{.*}} !dbg ![[INLINED:[0-9]+]]
// CHECK: store {{.*}} !dbg ![[STORE:[0-9]+]]
// CHECK: !DIFile(filename: "{{.*}}debug-lines.comp"
float square(float y) {
  // CHECK: {{^}}![[INLINED]] = !DILocation(line: [[#@LINE+1]],
  return y * y;
}

void main() {
  float y = square(x);
  // CHECK: {{^}}![[STORE]] = !DILocation(line: [[#@LINE+1]],
  x = y;
}
