#version 450
// Smooths 100 samples with a workgroup of 128. The spare threads leave early, which can hang a GPU.
layout(local_size_x = 128) in;
layout(std430, binding = 0) buffer Smoothed { float smoothed[]; };

const uint count = 100u;
shared float samples[128];

void main() {
    uint i = gl_LocalInvocationID.x;
    if (i >= count)
        return;
    samples[i] = sin(0.3 * float(i));
    barrier(); // BUG: divergent-barrier. Return after it, not before.
    float left = samples[max(i, 1u) - 1u];
    float right = samples[min(i + 1u, count - 1u)];
    smoothed[i] = 0.25 * left + 0.5 * samples[i] + 0.25 * right;
}
