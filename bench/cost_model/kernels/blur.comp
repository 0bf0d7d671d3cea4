// A blur's texture samples, against its weights.
#version 460
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };
layout(binding = 1) uniform sampler2D picture;

void main() {
    uint id = gl_GlobalInvocationID.x;
    vec2 uv = vec2(id % 2048, id / 2048) / 2048.0;
    vec4 sum = vec4(0.0);
    float weight = uv.x, total = 0.0;
    for (int tap = -16; tap <= 16; ++tap) {
        weight = exp(-weight * 0.3); // removable
        sum += textureLod(picture, uv + vec2(tap, 0) / 2048.0, 0.0); // removable
        total = (total * uv.x + uv.y) * total + 0.1; // removable
    }
    results[id] = sum.x + sum.y + sum.z + sum.w + weight + total;
}
