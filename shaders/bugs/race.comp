#version 450
// Sums 256 numbers in shared memory. The total should be 32896, but depends on which threads run first.
layout(local_size_x = 256) in;
layout(std430, binding = 0) buffer Totals { uint totals[]; };

shared uint partial[256];

void main() {
    uint me = gl_LocalInvocationID.x;
    partial[me] = gl_GlobalInvocationID.x + 1u;
    barrier();
    for (uint stride = 128u; stride > 0u; stride /= 2u) {
        if (me < stride)
            partial[me] += partial[me + stride]; // BUG: race. Each pass needs a barrier() after it.
    }
    barrier();
    if (me == 0u)
        totals[gl_WorkGroupID.x] = partial[0];
}
