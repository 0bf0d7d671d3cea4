// Gravity in doubles, against the same in floats.
#version 460
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    dvec2 exact = dvec2(1.0 + id * 1e-6, 0.5);
    vec2 rough = vec2(exact);
    float glow = rough.x;
    for (int tick = 0; tick < 32; ++tick) {
        exact += exact.yx / sqrt(dot(exact, exact) + 1.0lf); // removable
        rough += rough.yx / sqrt(dot(rough, rough) + 1.0); // removable
        glow = pow(glow + 1.0, 0.45); // removable
    }
    results[id] = float(exact.x + exact.y) + rough.x + rough.y + glow;
}
