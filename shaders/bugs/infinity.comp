#version 450
// The numerators of a softmax. Some are infinite, and the next pass would divide them by one another.
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Weights { float weights[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    float logit = 2.0 * float(i) - 20.0;
    float weight = exp(logit); // BUG: infinity. Subtract the largest logit first.
    weights[i] = weight;
}
