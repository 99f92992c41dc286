#version 450
// Alpha is chaotic, so two renderers agree only on the colour.
layout(constant_id = 0) const float gain = 1.0;
layout(set = 1, binding = 0) uniform texture2D picture;
layout(set = 1, binding = 1) uniform sampler filtering;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
    if (uv.x > 0.5)
        discard;
    colour.rgb = gain * textureLod(sampler2D(picture, filtering), uv, 0.0).rgb;
    colour.a = fract(sin(dot(uv, vec2(127.1, 311.7))) * 43758.5);
}
