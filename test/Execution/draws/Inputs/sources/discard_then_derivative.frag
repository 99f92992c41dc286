#version 310 es
#extension GL_EXT_demote_to_helper_invocation : require
precision highp float;
precision highp int;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec2 p;
layout(binding = 1) uniform highp sampler2D t;
layout(location = 0) out vec4 o;

void main() {
    ivec2 q = ivec2(p);
    if ((q.x + 2 * q.y) % 3 == 0 || (q.x >= 6 && q.y >= 6)) demote;
    o = vec4(texture(t, uv).xy, dFdx(p.x * p.x), dFdy(p.y * p.y));
}
