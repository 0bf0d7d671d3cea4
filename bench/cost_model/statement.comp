// Runs STATEMENT 32 times in each pass of a loop, on eight independent chains so that latency is hidden.
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 256) in;
layout(push_constant) uniform Settings { uint passes; };
layout(binding = 0) buffer Results { float results[]; };
layout(binding = 1) buffer Small { float small[8192]; };
layout(binding = 2) buffer Medium { float medium[1 << 20]; };
layout(binding = 3) buffer Large { float large[1 << 26]; };
layout(binding = 4) buffer Counts { uint counts[1 << 16]; };
layout(binding = 5) uniform sampler2D picture;
layout(binding = 6, rgba8) uniform image2D canvas;
shared float tile[1024];
shared uint bins[1024];

#define CHAIN(k, round) { float x = xs[k]; uint u = us[k]; double d = ds[k]; uint n = pass * 32 + round * 8 + k; STATEMENT; xs[k] = x; us[k] = u; ds[k] = d; }
#define ROUND(r) CHAIN(0, r) CHAIN(1, r) CHAIN(2, r) CHAIN(3, r) CHAIN(4, r) CHAIN(5, r) CHAIN(6, r) CHAIN(7, r)
#define EIGHT(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#define FIRST_FLOAT(k) a + k
#define FIRST_UINT(k) id * (2 * k + 3)
#define FIRST_DOUBLE(k) double(a + k)
#define RESULT(k) (xs[k] + float(us[k]) + float(ds[k]))

void main() {
    uint id = gl_GlobalInvocationID.x, lane = gl_LocalInvocationID.x, total = gl_NumWorkGroups.x * 256;
    uint m = id * 2654435761u;
    float a = 0.5 + float(lane) / 1024.0, b = 0.25 + float(lane) / 2048.0;
    double e = a, f = b;
    float xs[8] = float[](EIGHT(FIRST_FLOAT));
    uint us[8] = uint[](EIGHT(FIRST_UINT));
    double ds[8] = double[](EIGHT(FIRST_DOUBLE));
    float own[32] = float[](EIGHT(FIRST_FLOAT), EIGHT(FIRST_FLOAT), EIGHT(FIRST_FLOAT), EIGHT(FIRST_FLOAT));
    for (uint i = lane; i < 1024; i += 256) {
        tile[i] = a;
        bins[i] = 0;
    }
    barrier();
    for (uint pass = 0; pass < passes; ++pass) {
        ROUND(0) ROUND(1) ROUND(2) ROUND(3)
    }
    results[id] = RESULT(0) + RESULT(1) + RESULT(2) + RESULT(3) + RESULT(4) + RESULT(5) + RESULT(6) + RESULT(7) + bins[lane];
}
