#version 450

// Alpha says how glossy the surface is.
layout(binding = 1) uniform sampler2D tiles;

layout(push_constant) uniform Light {
    vec4 direction;
    vec4 colour;
    vec4 ambient;
} light;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec3 to_eye;

layout(location = 0) out vec4 result;

void main() {
    vec4 surface = texture(tiles, uv);
    vec3 n = normalize(world_normal);
    vec3 v = normalize(to_eye);
    vec3 l = light.direction.xyz;

    float diffuse = max(dot(n, l), 0.0);
    float highlight = pow(max(dot(n, normalize(l + v)), 0.0), 60.0);
    float rim = pow(1.0 - clamp(dot(n, v), 0.0, 1.0), 3.0);

    vec3 albedo = surface.rgb * surface.rgb;
    vec3 linear = albedo * (light.ambient.rgb + light.colour.rgb * diffuse) +
                  surface.a * (light.colour.rgb * highlight + light.ambient.rgb * rim);
    result = vec4(sqrt(linear), 1.0);
}
