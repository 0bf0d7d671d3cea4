#version 450
// Running totals of the odd numbers within each workgroup, in shared memory. The first group's are the squares.
// Try: reticle debug prefix_sum.comp --thread 9, then 'watch totals[me]' and 'continue'.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Sums { uint sums[]; };

shared uint totals[64];

void main() {
    uint me = gl_LocalInvocationID.x;
    totals[me] = 2u * gl_GlobalInvocationID.x + 1u;
    barrier();

    // After each pass, a total covers twice as many numbers.
    for (uint reach = 1u; reach < 64u; reach *= 2u) {
        uint earlier = me >= reach ? totals[me - reach] : 0u;
        barrier();
        totals[me] += earlier;
        barrier();
    }
    sums[gl_GlobalInvocationID.x] = totals[me];
}
