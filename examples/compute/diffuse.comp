#version 450
// One step of the heat equation: each cell keeps half its heat, and gives a quarter to each neighbour.
layout(local_size_x = 16) in;
layout(binding = 0) readonly buffer Before { float before[]; };
layout(binding = 1) writeonly buffer After { float after[]; };

float heatAt(int cell) {
    return before[clamp(cell, 0, before.length() - 1)];
}

void main() {
    int cell = int(gl_GlobalInvocationID.x);
    float kept = 0.5 * heatAt(cell);
    float gained = 0.25 * (heatAt(cell - 1) + heatAt(cell + 1));
    after[cell] = kept + gained;
}
