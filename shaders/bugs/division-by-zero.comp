#version 450
// The mean of the samples that fall in each bin. Some bins are empty.
layout(local_size_x = 32) in;
layout(std430, binding = 0) buffer Means { uint means[]; };

void main() {
    uint bin = gl_GlobalInvocationID.x;
    uint sum = 0u;
    uint count = 0u;
    for (uint i = 0u; i < 100u; i++) {
        uint value = i * i % 200u;
        if (value / 8u == bin) {
            sum += value;
            count++;
        }
    }
    means[bin] = sum / count; // BUG: division-by-zero. An empty bin has no mean.
}
