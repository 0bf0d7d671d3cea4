// Draws a mesh with OpenGL into a picture that Dear ImGui can show, and again only when the view changes.
#pragma once

#include "ui/window/frame_model/orbit.h"
#include "ui/window/widgets/box.h"

namespace reticle::window {

ImU32 colourOf(Flaw flaw);

class MeshCanvas {
public:
    MeshCanvas();
    MeshCanvas(const MeshCanvas&) = delete;
    MeshCanvas& operator=(const MeshCanvas&) = delete;
    ~MeshCanvas();

    void upload(const MeshStudy& study, const MeshShape& shape);
    // Into the current window. The shape is the one that was uploaded.
    void draw(const Box& box, const MeshShape& shape, const Orbit& orbit);

private:
    struct Shot {
        int width = 0;
        int height = 0;
        Orbit orbit;

        bool operator==(const Shot&) const = default;
    };

    void bindTarget(const Shot& shot) const;
    void paint(const MeshShape& shape) const;
    void setInk(ImU32 colour, bool lit) const;

    unsigned program_ = 0;
    unsigned vertexArray_ = 0;
    unsigned points_ = 0;
    unsigned corners_ = 0;
    unsigned framebuffer_ = 0;
    unsigned picture_ = 0;
    unsigned depth_ = 0;

    uint32_t primitiveVertices_ = 3;
    std::array<size_t, flawCount + 1> firstCorner_{};
    std::optional<Shot> painted_;
};

} // namespace reticle::window
