// DEFINE: %{run} = malic --Xfrontend=-cl-std=CL2.0 --verify %s -o %t.o
// DEFINE: %{check} = mali-sim %t.o --global 1 --arg i32[4] \
// DEFINE:   | FileCheck %s --match-full-lines
// RUN: %{run} --core mali-g57 -O0 && %{check}
// RUN: %{run} --core mali-g57 -O2 && %{check}
// RUN: %{run} --core mali-g52 -O2 && %{check}

constant int Primes[] = {2, 3, 5, 7};
constant int *constant Third = &Primes[2];
global int Counter = 40;
global int Zeros[100];
global struct {
  char Tag;
  global int *Link;
} Node = {9, &Counter};

// CHECK: arg0 = 5 42 9 0
kernel void variables(global int *out) {
  int id = get_global_id(0);
  out[0] = Third[id];
  *Node.Link += 2;
  out[1] = *(volatile global int *)&Counter;
  out[2] = Node.Tag;
  out[3] = Zeros[99 - id];
}
