#version 450
// A mask of the lowest N bits, for N from 1 to 32. The last one is wrong on most GPUs.
layout(local_size_x = 32) in;
layout(std430, binding = 0) buffer Masks { uint masks[]; };

uint lowBits(uint count) {
    return (1u << count) - 1u; // BUG: overflow. Use 0xffffffffu >> (32u - count).
}

void main() {
    uint i = gl_GlobalInvocationID.x;
    masks[i] = lowBits(i + 1u);
}
