// Streaming from memory, against a small table and a little arithmetic.
#version 460
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };
layout(binding = 1) readonly buffer Stream { vec4 stream[1 << 24]; };
layout(binding = 2) readonly buffer Weights { float weights[256]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    vec4 sum = vec4(0.0);
    float weight = 0.0, x = float(id) * 1e-6;
    for (uint i = 0; i < 4; ++i) {
        sum += stream[id + (i << 22)]; // removable
        weight += weights[(id + i) & 255u]; // removable
        x = exp(-x * x) + sqrt(x); // removable
    }
    results[id] = sum.x + sum.y + sum.z + sum.w + weight + x;
}
