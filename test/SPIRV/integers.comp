/*
DEFINE: %{run} = mali-sim %t.o --bind 0=i32:-7,3,0,32,305419896,8 --bind \
DEFINE:   1=i32[22] | FileCheck %s
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
*/
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer In { int a, b, zero, width, bits, eight; };
layout(binding = 1) buffer Out { int r[]; };

void main() {
  // OpSMod takes the sign of the divisor.
  // CHECK:      binding1 = 2 -4 1 2 -2
  r[0] = a % b;
  r[1] = b % a;
  r[2] = a % 4;
  r[3] = a % 3;
  r[4] = a / b;
  // Fields of no bits and of all bits.
  // CHECK-SAME: 0 -7 86 -1 0 -7 305419896 -7 305419128
  r[5] = bitfieldExtract(a, b, zero);
  r[6] = bitfieldExtract(a, zero, width);
  r[7] = bitfieldExtract(bits, eight, eight);
  r[8] = bitfieldExtract(a, b, eight);
  r[9] = int(bitfieldExtract(uint(a), b, zero));
  r[10] = int(bitfieldExtract(uint(a), zero, width));
  r[11] = bitfieldInsert(bits, a, eight, zero);
  r[12] = bitfieldInsert(bits, a, zero, width);
  r[13] = bitfieldInsert(bits, b, eight, b);
  // CHECK-SAME: -1 3 2 31 -1 -1 30 7{{$}}
  r[14] = findLSB(zero);
  r[15] = findLSB(bits);
  r[16] = findMSB(a);
  r[17] = findMSB(uint(a));
  r[18] = findMSB(zero);
  r[19] = sign(a);
  r[20] = bitCount(a);
  r[21] = abs(a);
}
