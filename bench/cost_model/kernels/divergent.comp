// A costly branch that one lane in each warp takes, against cheaper work in every lane.
#version 460
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    float rare = float(id) * 1e-6, often = rare, never = rare;
    for (uint i = 0; i < 64; ++i) {
        if ((id + i) % 32u == 0u) {
            rare = pow(rare + 1.5, 0.3) + sin(rare) * cos(rare) + exp(-rare); // removable
        }
        often = sin(often) + 0.5; // removable
        if (i == gl_WorkGroupID.x % 64u) {
            never = pow(never + 1.5, 0.3) + tan(never) * atan(never, 2.0) + asinh(never) + log(never + 2.0); // removable
        }
    }
    results[id] = rare + often + never;
}
