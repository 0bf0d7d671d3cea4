// A scattered gather from a large buffer, against streaming and arithmetic.
#version 460
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };
layout(binding = 1) readonly buffer Table { float table[1 << 25]; };
layout(binding = 2) readonly buffer Stream { float stream[1 << 25]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    float sum = 0.0, x = float(id) * 1e-6;
    for (uint i = 0; i < 8; ++i) {
        sum += table[((id * 8u + i) * 2654435761u) >> 7]; // removable
        sum += stream[id + (i << 22)]; // removable
        x = pow(x + 1.0, 0.7) + sin(x) * cos(x); // removable
    }
    results[id] = sum + x;
}
