// A histogram in a buffer, against one in shared memory and the values' own cost.
#version 460
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };
layout(binding = 1) buffer Bins { uint bins[4096]; };
shared uint near[256];

void main() {
    uint id = gl_GlobalInvocationID.x, h = id;
    near[gl_LocalInvocationID.x] = 0;
    barrier();
    float x = float(id) * 1e-6;
    for (int i = 0; i < 8; ++i) {
        h = (h ^ (h >> 15)) * 747796405u + 1u;
        x = pow(x + 1.0, 0.7) + atan(x, 2.0); // removable
        atomicAdd(near[h >> 24], 1u); // removable
        atomicAdd(bins[h >> 20], 1u); // removable
    }
    barrier();
    results[id] = x + float(near[gl_LocalInvocationID.x] + h);
}
