// Modular arithmetic with a modulus that is not constant, against one that is.
#version 460
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };

void main() {
    uint id = gl_GlobalInvocationID.x, a = id, b = id + 1u, c = id + 2u;
    float x = float(id);
    for (uint round = 0; round < 64; ++round) {
        a = (a * 48271u + id) % (a / 3u + 1009u); // removable
        b = (b * 48271u + id) % 1009u; // removable
        c = (c ^ (c >> 7)) + round; // removable
        x = log2(x + 2.0); // removable
    }
    results[id] = float(a + b + c) + x;
}
