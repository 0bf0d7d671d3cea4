#version 450

// Keeps what is brighter than the threshold, at a quarter of the size, and blurs it in shared memory.
layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) uniform sampler2D radiance;
layout(binding = 1, rgba16f) uniform writeonly image2D glow;

layout(push_constant) uniform Settings {
    float threshold;
};

const int radius = 6;
const int side = 16 + 2 * radius;
shared vec3 tile[side][side];

vec3 brightPart(ivec2 cell) {
    ivec2 last = textureSize(radiance, 0) - 1;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 texel = clamp(cell * 4 + ivec2(i % 2, i / 2) * 2 + 1, ivec2(0), last);
        vec3 light = texelFetch(radiance, texel, 0).rgb;
        float brightest = max(light.r, max(light.g, light.b));
        sum += light * max(brightest - threshold, 0.0) / max(brightest, 0.001);
    }
    return sum / 4.0;
}

void main() {
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * 16 - radius;
    for (int i = int(gl_LocalInvocationIndex); i < side * side; i += 256)
        tile[i / side][i % side] = brightPart(corner + ivec2(i % side, i / side));
    barrier();

    ivec2 centre = ivec2(gl_LocalInvocationID.xy) + radius;
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            float falloff = max(1.0 - length(vec2(x, y)) / float(radius + 1), 0.0);
            sum += tile[centre.y + y][centre.x + x] * falloff * falloff;
            total += falloff * falloff;
        }
    }
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(cell, imageSize(glow))))
        imageStore(glow, cell, vec4(sum / total, 1.0));
}
