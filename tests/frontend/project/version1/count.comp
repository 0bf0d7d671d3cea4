#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Kept { uint total; };
layout(binding = 1) buffer Reset { uint count; };

void main() {
    atomicAdd(total, 1);
    atomicAdd(count, 1);
}
