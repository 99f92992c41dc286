declare void @elsewhere()

define spir_kernel void @k() {
  call void @elsewhere()
  ret void
}
