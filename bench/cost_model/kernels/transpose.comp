// A tile read by columns, which all lie in one bank, against the same tile read by rows.
#version 460
layout(local_size_x = 256) in;
layout(binding = 0) buffer Results { float results[]; };
shared float tile[32][32];

void main() {
    uint lane = gl_LocalInvocationID.x, column = lane % 32u;
    for (uint row = lane / 32u; row < 32; row += 8)
        tile[row][column] = float(gl_GlobalInvocationID.x + row);
    barrier();
    float across = 0.0, down = 0.0, x = float(lane);
    for (uint i = 0; i < 32; ++i) {
        across += tile[i][column] * tile[31u - i][column]; // removable
        down += tile[column][i]; // removable
        x = sin(x) + cos(x * 0.5) + exp(-x); // removable
    }
    results[gl_GlobalInvocationID.x] = across + down + x;
}
