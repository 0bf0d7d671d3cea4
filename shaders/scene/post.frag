#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform sampler2D radiance;
layout(binding = 1) uniform sampler2D glow;

layout(push_constant) uniform Settings {
    float exposure;
    float glowStrength;
};

void main() {
    vec3 light = texelFetch(radiance, ivec2(gl_FragCoord.xy), 0).rgb;
    light += glowStrength * texture(glow, uv).rgb;
    float vignette = 1.0 - dot(uv - 0.5, uv - 0.5);
    vec3 mapped = 1.0 - exp(-exposure * vignette * light);
    color = vec4(pow(mapped, vec3(1.0 / 2.2)), 1.0);
}
