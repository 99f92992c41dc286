; A bfloat keeps its bits from block to block: here a signalling NaN and a
; subnormal.
;
; DEFINE: %{compile} = llc -march=mali -verify-machineinstrs -filetype=obj %s -o %t.o
; DEFINE: %{run} = mali-sim %t.o --global 1 --arg u16:32641,1,0,0 --arg u32:2 | FileCheck %s
; RUN: %{compile} -mcpu=mali-g57 -O0 && %{run}
; RUN: %{compile} -mcpu=mali-g52 -O2 && %{run}

; CHECK: arg0 = 32641 1 1 32641
define spir_kernel void @k(ptr addrspace(1) %p, i32 %turns) {
entry:
  %first = load bfloat, ptr addrspace(1) %p
  %p1 = getelementptr bfloat, ptr addrspace(1) %p, i32 1
  %second = load bfloat, ptr addrspace(1) %p1
  br label %loop
loop:
  %n = phi i32 [1, %entry], [%next, %loop]
  %a = phi bfloat [%first, %entry], [%b, %loop]
  %b = phi bfloat [%second, %entry], [%a, %loop]
  %next = add i32 %n, 1
  %again = icmp ult i32 %n, %turns
  br i1 %again, label %loop, label %done
done:
  %p2 = getelementptr bfloat, ptr addrspace(1) %p, i32 2
  store bfloat %a, ptr addrspace(1) %p2
  %p3 = getelementptr bfloat, ptr addrspace(1) %p, i32 3
  store bfloat %b, ptr addrspace(1) %p3
  ret void
}
