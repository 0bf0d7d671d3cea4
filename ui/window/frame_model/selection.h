// What the user has chosen in a frame, and which view shows it. Paths are absolute.
#pragma once

#include "debugger/frame_views.h"

namespace reticle::window {

enum class View { Source, Graph, Texture, Buffer, Mesh, Pipeline };

struct PixelPlace {
    std::string path = "/"; // Of an image, or of a node that draws one.
    std::array<uint32_t, 2> pixel{};

    bool operator==(const PixelPlace&) const = default;
};

struct FrameSelection {
    View view = View::Source;
    // A row of the tree. For a resource or a pipeline under a command, the views show that command.
    std::string path = "/";
    // The pixels whose history was followed, from the one that was picked to the one on show.
    std::vector<PixelPlace> trail;

    // Selects the row, and turns to a view that can show it.
    void open(const TreeRow& row);
};

std::string absolutePath(const std::string& path);
std::string parentPath(const std::string& path);
// Whether the frame has more to it than one shader and its result.
bool hasStructure(const Frame& frame);

} // namespace reticle::window
