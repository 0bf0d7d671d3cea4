#version 450
layout(local_size_x = 2) in;
layout(constant_id = 7) const int step = 1;
layout(binding = 0, r32ui) uniform uimage2D counts;
layout(binding = 1, r32f) uniform imageBuffer texels;
layout(binding = 3) buffer Block { int values[]; } blocks[2];
void main() {
    int me = int(gl_GlobalInvocationID.x);
    blocks[0].values[me] = blocks[1].values[me] + step;
    imageAtomicAdd(counts, ivec2(me, 0), 1u);
    imageStore(texels, me, imageLoad(texels, me + 1));
}
