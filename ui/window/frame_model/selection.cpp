#include "ui/window/frame_model/selection.h"

#include <algorithm>

namespace reticle::window {

void FrameSelection::open(const TreeRow& row) {
    if (row.kind == TreeRow::Kind::Call && row.command.empty())
        return;
    path = absolutePath(row.kind == TreeRow::Kind::Call ? row.command : row.path);
    const bool showsCommands = view != View::Source && view != View::Graph;
    switch (row.kind) {
    case TreeRow::Kind::Image: view = View::Texture; break;
    case TreeRow::Kind::Buffer: view = View::Buffer; break;
    case TreeRow::Kind::Pipeline:
    case TreeRow::Kind::Shader: view = View::Pipeline; break;
    case TreeRow::Kind::Call:
    case TreeRow::Kind::Draw:
    case TreeRow::Kind::Transfer: view = showsCommands ? view : View::Texture; break;
    case TreeRow::Kind::Dispatch: view = showsCommands && view != View::Mesh ? view : View::Pipeline; break;
    case TreeRow::Kind::Pass: view = view == View::Graph ? view : View::Texture; break;
    default: break;
    }
}

std::string absolutePath(const std::string& path) {
    return path.starts_with('/') ? path : "/" + path;
}

std::string parentPath(const std::string& path) {
    const size_t slash = path.rfind('/');
    return slash == 0 || slash == std::string::npos ? "/" : path.substr(0, slash);
}

bool hasStructure(const Frame& frame) {
    const auto runsShaders = [](const Command& command) {
        return std::holds_alternative<Draw>(command.action) ||
               std::holds_alternative<Dispatch>(command.action);
    };
    const auto takesMesh = [](const Pipeline& pipeline) { return !pipeline.vertexInput.attributes.empty(); };
    return frame.capture || std::ranges::count_if(frame.commands, runsShaders) > 1 ||
           std::ranges::any_of(frame.pipelines, takesMesh);
}

} // namespace reticle::window
