// In Arm's table, a flat varying load has the update mode "none".
#version 450
layout(location = 0) out vec4 colour;
layout(location = 0) flat in vec4 v;
void main() { colour = v; }
