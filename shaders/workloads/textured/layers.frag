#version 450
// A layered material: a bumped, stained surface under a triplanar coat of dust.

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec2 surfaceUv;

layout(location = 0) out vec4 color;

layout(binding = 1) uniform Material { vec2 repeats; };
layout(binding = 2) uniform sampler2D albedoMap;
layout(binding = 3) uniform sampler2D stainMap;
layout(binding = 4) uniform sampler2D bumpMap;

vec3 triplanar(sampler2D map, vec3 p, vec3 weights) {
    return weights.x * texture(map, p.yz).rgb + weights.y * texture(map, p.zx).rgb +
           weights.z * texture(map, p.xy).rgb;
}

void main() {
    vec2 uv = surfaceUv * repeats;
    vec3 normal = normalize(worldNormal);
    vec3 weights = normal * normal;

    vec4 bump = vec4(0.0);
    for (int octave = 0; octave < 4; octave++)
        bump += (texture(bumpMap, uv * 0.25 * float(1 << octave)) - 0.5) / float(1 + octave);
    normal = normalize(normal + 0.8 * bump.xyz);

    vec3 albedo = texture(albedoMap, uv + 0.02 * bump.xy).rgb;
    albedo *= 0.5 + 2.0 * texture(stainMap, uv * 0.13).rgb;
    vec3 dust = triplanar(stainMap, worldPosition * 0.7, weights);
    float cover = triplanar(bumpMap, worldPosition * 0.11, weights).r;
    albedo = mix(albedo, dust, smoothstep(0.45, 0.7, cover));

    float light = 0.15 + max(dot(normal, normalize(vec3(0.5, 0.8, 0.4))), 0.0);
    color = vec4(sqrt(albedo * light), 1.0);
}
