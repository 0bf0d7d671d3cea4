#version 450
// Finds where a value belongs in a sorted table, by bisection. It hangs the GPU.
layout(local_size_x = 16) in;
layout(std430, binding = 0) buffer Places { uint places[]; };

uint entry(uint index) {
    return 3u * index * index;
}

void main() {
    uint wanted = 50u * gl_GlobalInvocationID.x;
    uint low = 0u;
    uint high = 32u;
    while (low < high) { // BUG: step-limit. `low` must become middle + 1.
        uint middle = (low + high) / 2u;
        if (entry(middle) < wanted)
            low = middle;
        else
            high = middle;
    }
    places[gl_GlobalInvocationID.x] = low;
}
