#include "frontend/source.h"

namespace reticle {
namespace {

constexpr const char* starterToml =
    R"(# A Reticle project: passes that run in order. Paths count from this file.
#   reticle project.toml         opens the window, and redraws when a file is saved
#   reticle test project.toml    checks the expectations at the end
version = 1
size = [640, 360]

# It feeds uniforms such as view, projection, viewProjection and cameraPosition.
[camera]
distance = 4.5
yaw = 30
pitch = 25

# For every shader that declares them. A pass or a draw can have its own; --set overrides them all.
[uniforms]
lightDirection = [-0.4, -1.0, -0.6]

# Passes draw into targets. A sampler with a target's name reads it.
# The target "picture" is always there, and a pass draws into it unless it names another.
[targets.scene]
format = "rgba16f"
# samples = 4
# feedback = true    # keeps its contents from one frame to the next

# Likewise, a sampler named bricks would read this texture, and a block named Weights this buffer.
# [textures.bricks]
# file = "bricks.png"
# srgb = true
#
# [buffers.Weights]
# file = "weights.csv"    # or .npy, or raw bytes; or data = [1, 2, 3]; or size = 1024

[[pass]]
name = "scene"
vertex = "mesh.vert"
fragment = "mesh.frag"
color = "scene"
clear = [0.04, 0.09, 0.16]
cull = "back"

# A mesh is a .gltf, .glb or .obj file, or plane, quad, cube, sphere, cylinder or torus.
[[pass.draw]]
name = "ring"
mesh = "torus"
rotation = [35, 0, 0]
spin = [0, 30, 0]    # degrees a second
uniforms = { tint = [0.9, 0.35, 0.08] }

[[pass.draw]]
name = "floor"
mesh = "plane"
position = [0, -0.9, 0]
scale = 1.5
uniforms = { tint = [0.3, 0.32, 0.35] }

# With no mesh, a pass covers its target. With compute = "FILE", it is a dispatch.
[[pass]]
name = "post"
fragment = "post.frag"

[[expect]]
resource = "picture"
pixel = [0, 0]    # from the top left
value = [0.2, 0.3, 0.4, 1.0]
)";

constexpr const char* starterVertex = R"(#version 450

// A mesh feeds inputs by name: position, normal, uv, tangent and color.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 worldNormal;

layout(binding = 0) uniform Transforms {
    mat4 model;
    mat4 viewProjection;
    mat3 normalMatrix;
};

void main() {
    vec4 world = model * vec4(position, 1.0);
    worldNormal = normalMatrix * normal;
    gl_Position = viewProjection * world;
}
)";

constexpr const char* starterFragment = R"(#version 450

layout(location = 0) in vec3 worldNormal;
layout(location = 0) out vec4 color;

layout(binding = 1) uniform Material {
    vec3 tint;
    vec3 lightDirection;
};

void main() {
    float diffuse = max(dot(normalize(worldNormal), -normalize(lightDirection)), 0.0);
    color = vec4(tint * (0.1 + diffuse), 1.0);
}
)";

constexpr const char* starterPost = R"(#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform sampler2D scene;

void main() {
    vec3 light = texture(scene, uv).rgb;
    color = vec4(sqrt(light), 1.0); // Close to a screen's gamma.
}
)";

} // namespace

std::vector<NamedText> starterProject() {
    return {{"project.toml", starterToml},
            {"mesh.vert", starterVertex},
            {"mesh.frag", starterFragment},
            {"post.frag", starterPost}};
}

} // namespace reticle
