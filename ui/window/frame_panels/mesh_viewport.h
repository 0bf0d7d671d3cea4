// One shape of a mesh, which the mouse turns and whose vertices it picks.
#pragma once

#include "ui/window/frame_widgets/mesh_canvas.h"

namespace reticle::window {

class MeshViewport {
public:
    struct Response {
        std::optional<uint32_t> hovered;
        bool clicked = false;
    };

    MeshViewport(const char* name, const Orbit& home) : name_(name), home_(home), orbit_(home) {}

    void upload(const MeshStudy& study, const MeshShape& shape);
    Response draw(const Box& box, const MeshShape& shape);
    // Rings the vertex, after draw().
    void mark(const MeshShape& shape, uint32_t vertex, ImU32 colour) const;

private:
    void steer();

    const char* name_;
    Orbit home_;
    Orbit orbit_;
    MeshCanvas canvas_;
    Box box_;
    glm::mat4 toClip_{1};
    // The last search among the vertices, which is too slow to repeat for a mouse that stands still.
    std::optional<std::pair<glm::vec2, glm::mat4>> searched_;
    std::optional<uint32_t> found_;
};

} // namespace reticle::window
