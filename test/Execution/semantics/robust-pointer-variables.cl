// --robust follows a pointer through a structure and an array, even at -O0.
// RUN: malic --core %core --robust -O0 %s -o %t.o
// RUN: mali-sim %t.o --global 2 --arg u32:5 --arg u32:9,9 | FileCheck %s
// CHECK: arg1 = 5 0{{$}}
struct View { global uint *data; uint at; };
uint read(struct View v) { return v.data[v.at]; }
kernel void k(global uint *in, global uint *out) {
  global uint *both[2] = {in, out};
  both[1][get_global_id(0)] = read((struct View){both[0], get_global_id(0)});
}
