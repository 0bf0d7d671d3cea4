#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_debug_printf : require
layout(local_size_x = 4) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; int value; };
layout(push_constant) uniform Roots { Node head; bool flag; };
layout(binding = 0, row_major) buffer Data { mat2x3 m; uint rest[]; } data[2];
layout(binding = 1, r32ui) uniform uimage2D counts;
shared uint tile[4][2];
void main() {
    uint i = gl_LocalInvocationIndex;
    tile[i][1] = data[i & 1].rest[i] + data[0].rest.length();
    barrier();
    atomicAdd(tile[0][i], imageAtomicMax(counts, ivec2(i), i));
    head.next.value = int(atomicCompSwap(data[1].rest[0], i, 3));
    imageStore(counts, imageSize(counts) - 1, uvec4(data[0].m[i].y));
    debugPrintfEXT("%5.2v3f %u", data[0].m[0], i);
}
