// Bifrost's CLPER takes its value from a register, so the constant 0 needs one. The derivative of a constant is 0.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --size 1,1 | %python %S/Inputs/near.py 0 0 0 0 1
#version 450
layout(location = 0) out vec4 colour;
float width(float x) { return fwidth(x); }
void main() { colour = vec4(width(0.0), 0, 0, 1); }
