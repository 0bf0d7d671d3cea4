// Prefix sums across the subgroup, against a shuffle and a root.
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };

void main() {
    float sum = float(gl_GlobalInvocationID.x) * 1e-6, swapped = sum, root = sum;
    for (int i = 0; i < 64; ++i) {
        sum = subgroupInclusiveAdd(sum) * 0.03; // removable
        swapped = subgroupShuffleXor(swapped, 1u) + 0.5; // removable
        root = sqrt(root + 1.0); // removable
    }
    results[gl_GlobalInvocationID.x] = sum + swapped + root;
}
