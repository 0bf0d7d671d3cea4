#version 450
layout(vertices = 3) out;
layout(location = 0) in mat2 given[];
layout(location = 0) out vec2 passed[];
layout(location = 1) patch out float level;
void main() {
    passed[gl_InvocationID] = given[gl_InvocationID][1];
    barrier();
    gl_TessLevelOuter[gl_InvocationID] = level = passed[0].x;
}
