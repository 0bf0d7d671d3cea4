#version 450
// sums[n] should be 1 + 2 + ... + n.
layout(local_size_x = 16) in;
layout(binding = 0) buffer Sums { uint sums[]; };
void main() {
    uint n = gl_GlobalInvocationID.x;
    uint total = 0u;
    for (uint i = 1u; i < n; i++)
        total += i;
    sums[n] = total;
}
