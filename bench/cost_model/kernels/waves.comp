// A sum of ocean waves: sines against a polynomial and a square root.
#version 460
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };

void main() {
    vec2 p = vec2(gl_GlobalInvocationID.x % 2048, gl_GlobalInvocationID.x / 2048) * 0.01;
    float height = 0.0, foam = 0.0, swell = 0.0, k = 1.0;
    for (int wave = 0; wave < 96; ++wave) {
        k = k * 1.03 + p.x * 1e-4;
        height += sin(k * p.x) * cos(k * p.y + 1.0) + sin(k * p.y); // removable
        foam += (((k * 0.1 + p.x) * k + p.y) * k + 0.3) * k + 0.7; // removable
        swell += sqrt(k + p.y); // removable
    }
    results[gl_GlobalInvocationID.x] = height + foam + swell + k;
}
