; afn costs accuracy, but neither the sign of a power, the exactness of a remainder, nor a NaN.
; RUN: llc -march=mali -mcpu=%core -filetype=obj %s -o %t.o
; RUN: mali-sim %t.o --entry pow --global 6 --arg f32:-2,-2,-2,0,-8,4 --arg f32:3,-2,0.5,0,0,0.5 --print arg0 \
; RUN:   | grep -x 'arg0 = -8 0.25 nan 1 1 2'
; RUN: mali-sim %t.o --entry frem --global 2 --arg f32:41,1e10 --arg f32:41,3 --print arg0 | grep -x 'arg0 = 0 1'
; RUN: mali-sim %t.o --entry sin --global 3 --arg f32:nan,inf,0 | grep -x 'arg0 = nan nan 0'

define spir_kernel void @pow(ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.mali.global.id(i32 0)
  %xp = getelementptr float, ptr addrspace(1) %xs, i32 %id
  %yp = getelementptr float, ptr addrspace(1) %ys, i32 %id
  %x = load float, ptr addrspace(1) %xp
  %y = load float, ptr addrspace(1) %yp
  %r = call afn float @llvm.pow(float %x, float %y)
  store float %r, ptr addrspace(1) %xp
  ret void
}

define spir_kernel void @frem(ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.mali.global.id(i32 0)
  %xp = getelementptr float, ptr addrspace(1) %xs, i32 %id
  %yp = getelementptr float, ptr addrspace(1) %ys, i32 %id
  %x = load float, ptr addrspace(1) %xp
  %y = load float, ptr addrspace(1) %yp
  %r = frem fast float %x, %y
  store float %r, ptr addrspace(1) %xp
  ret void
}

define spir_kernel void @sin(ptr addrspace(1) %xs) {
  %id = call i32 @llvm.mali.global.id(i32 0)
  %xp = getelementptr float, ptr addrspace(1) %xs, i32 %id
  %x = load float, ptr addrspace(1) %xp
  %r = call afn float @llvm.sin(float %x)
  store float %r, ptr addrspace(1) %xp
  ret void
}

declare i32 @llvm.mali.global.id(i32)
