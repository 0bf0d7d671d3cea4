#version 450

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec2 surfaceUv;
layout(location = 0) out vec4 color;

layout(binding = 1) uniform Lighting {
    mat4 lightViewProjection;
    vec3 lightDirection;
    vec3 cameraPosition;
    vec3 sunColor;
    vec3 skyColor;
    vec3 hazeColor;
};

layout(binding = 2) uniform Material {
    vec3 albedo;
    float gloss;
    vec3 emission;
    vec2 tileRepeat; // Zero for a plain surface.
};

layout(binding = 3) uniform sampler2D tiles;
layout(binding = 4) uniform sampler2D shadowMap;

// How much of the sun reaches the point, from 0 to 1.
float sunlight(vec3 point, vec3 normal) {
    // The offset keeps a surface from shadowing itself.
    vec3 seen = (lightViewProjection * vec4(point + 0.04 * normal, 1.0)).xyz;
    ivec2 size = textureSize(shadowMap, 0);
    vec2 place = (seen.xy * 0.5 + 0.5) * vec2(size) - 0.5;
    float lit = 0.0;
    for (int y = -1; y <= 2; y++) {
        for (int x = -1; x <= 2; x++) {
            ivec2 texel = ivec2(floor(place)) + ivec2(x, y);
            vec2 weight = 2.0 - abs(vec2(texel) - place);
            float nearest = texelFetch(shadowMap, clamp(texel, ivec2(0), size - 1), 0).r;
            lit += weight.x * weight.y * smoothstep(-0.01, 0.0, nearest - min(seen.z, 1.0));
        }
    }
    return lit / 16.0;
}

void main() {
    vec3 normal = normalize(worldNormal);
    vec3 toEye = normalize(cameraPosition - worldPosition);
    vec3 surface = albedo;
    if (tileRepeat != vec2(0.0))
        surface *= texture(tiles, surfaceUv * tileRepeat).rgb;

    float facing = max(dot(normal, -lightDirection), 0.0);
    vec3 sun = sunColor * facing * sunlight(worldPosition, normal);
    vec3 sky = skyColor * (0.75 + 0.25 * normal.y);
    float highlight = pow(max(dot(normal, normalize(toEye - lightDirection)), 0.0), 48.0);
    float rim = pow(1.0 - clamp(dot(normal, toEye), 0.0, 1.0), 4.0);
    vec3 radiance = surface * (0.4 * sun + sky) + gloss * (highlight * sun + rim * sky) + emission;

    float haze = smoothstep(1.5, 7.0, length(worldPosition.xz));
    color = vec4(mix(radiance, hazeColor, haze), 1.0);
}
