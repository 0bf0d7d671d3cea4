#version 450
layout(location = 0) in vec3 position;
layout(binding = 0) uniform Transforms { mat4 model, view, projection; };

void main() {
    gl_Position = projection * view * model * vec4(position, 1);
}
