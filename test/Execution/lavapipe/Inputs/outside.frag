#version 450
layout(binding = 0) readonly buffer B { uint first; float terms[]; };
layout(location = 0) out vec4 colour;

void main() { colour = gl_FragCoord + terms[(first + 1) << 20]; }
