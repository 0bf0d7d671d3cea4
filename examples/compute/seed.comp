#version 450
// Puts all the heat in the middle of a rod.
layout(local_size_x = 16) in;
layout(binding = 1) writeonly buffer After { float after[]; };

void main() {
    int cell = int(gl_GlobalInvocationID.x);
    after[cell] = cell == after.length() / 2 ? 1024.0 : 0.0;
}
