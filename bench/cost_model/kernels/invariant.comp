// The longest line is loop-invariant and another is dead, so a driver pays for neither.
#version 460
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };

void main() {
    float x = float(gl_GlobalInvocationID.x) * 1e-6, lit = 0.0, unused = x, phase = x, level = x;
    for (int i = 0; i < 128; ++i) {
        lit += pow(x + 1.0, 2.2) * atan(x, 0.5) + sin(x * 3.0) * cos(x * 5.0) + exp(-x); // removable
        unused = tan(unused) + asin(fract(unused)) + pow(unused, 1.7); // removable
        phase = sin(phase * 1.1) + cos(phase); // removable
        level = level * 0.99 + x; // removable
    }
    results[gl_GlobalInvocationID.x] = lit + phase + level;
}
