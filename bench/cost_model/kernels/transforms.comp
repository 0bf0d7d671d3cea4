// Chained matrix products against one sine and an integer hash.
#version 460
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };

void main() {
    uint id = gl_GlobalInvocationID.x, h = id;
    vec4 v = vec4(id & 255u, id >> 8, 1.0, 2.0) * 1e-3;
    mat4 m = mat4(v, v.yzwx * 0.5, v.zwxy * 0.25, v.wxyz * 0.125);
    float wobble = v.x;
    for (int bone = 0; bone < 64; ++bone) {
        v = m * (m * v + 0.1) + 0.2; // removable
        wobble = sin(wobble) + 0.3; // removable
        h = (h ^ (h >> 15)) * 747796405u; // removable
    }
    results[id] = v.x + v.y + v.z + v.w + wobble + float(h);
}
