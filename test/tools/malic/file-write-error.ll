; A write that fails, as on a full disk, is an ordinary error that names the file, not a fault of the compiler. A file
; size limit of 0 stands in for the disk.
; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: not bash -c "trap '' XFSZ; ulimit -f 0; malic %s -o full.o" 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='LLVM ERROR' --implicit-check-not='has a fault'
; CHECK: full.o
define spir_kernel void @k(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}
