; In Arm's table, a 64-bit right shift cannot widen a word (w0).
define spir_kernel void @k(ptr addrspace(1) %out, i32 %x, i64 %n) {
  %wide = zext i32 %x to i64
  %shifted = lshr i64 %wide, %n
  store i64 %shifted, ptr addrspace(1) %out
  ret void
}
