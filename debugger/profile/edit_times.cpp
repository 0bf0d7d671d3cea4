#include "debugger/profile/edit_times.h"

#include <algorithm>

namespace reticle {
namespace {

std::vector<Blob> modulesOf(const Frame& frame, size_t command) {
    std::vector<Blob> modules;
    if (command < frame.commands.size())
        if (const std::optional<ShaderWork> work = shaderWorkOf(frame.commands[command].action))
            for (const PipelineStage& stage : frame[work->pipeline].stages)
                modules.push_back(frame[stage.shader].spirv);
    return modules;
}

// An edit loads the whole source again, so a module that it left alone is another copy.
bool isSameModule(const Blob& a, const Blob& b) {
    return a.identity() == b.identity() || std::ranges::equal(a.as<uint32_t>(), b.as<uint32_t>());
}

} // namespace

bool runsOtherShaders(const Frame& before, const Frame& after, size_t begin, size_t end) {
    for (size_t command = begin; command < end; ++command)
        if (!std::ranges::equal(modulesOf(before, command), modulesOf(after, command), isSameModule))
            return true;
    return false;
}

void addTimesBefore(ProfileReport& report, const ProfileReport& earlier, const Frame& before,
                    const Frame& after, const FrameTree& tree) {
    for (PassProfile& pass : report.passes) {
        const TreeNode& node = *tree.resolve({}, "/" + pass.path).node;
        const auto old = std::ranges::find(earlier.passes, pass.path, &PassProfile::path);
        if (old != earlier.passes.end() && runsOtherShaders(before, after, node.begin, node.end))
            pass.before = old->time;
    }
}

} // namespace reticle
