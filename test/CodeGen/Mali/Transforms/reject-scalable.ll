; LLVM's vectoriser of loads and stores aborts on a scalable type, so the
; refusal must come first.

; RUN: not llc -march=mali -O2 %s -o /dev/null 2>&1 | FileCheck %s

; CHECK: error: {{.*}}in function k {{.*}}type '<vscale x 4 x i32>' is not supported
define spir_kernel void @k(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %x = load <vscale x 4 x i32>, ptr addrspace(1) %from
  store <vscale x 4 x i32> %x, ptr addrspace(1) %to
  ret void
}
