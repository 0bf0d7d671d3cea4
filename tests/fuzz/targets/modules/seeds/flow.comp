#version 450
layout(binding = 0) buffer Data { float values[]; };
struct Ray { vec2 at; float hits[2]; };
float gain = 2.0;
float bounce(inout Ray ray, int n) {
    ray.at.y += gain;
    if (n > 1)
        return ray.hits[n & 1];
    return ray.at.x;
}
void main() {
    Ray ray = Ray(vec2(values[0]), float[](1.0, 2.0));
    for (int i = 0; i < 3; ++i) {
        float sum = bounce(ray, i);
        switch (i) {
        case 0: continue;
        case 1: ray.hits[i] = sum; break;
        default: gain = sum;
        }
        values[i] = sum;
    }
}
