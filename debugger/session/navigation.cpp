// Walking the frame's tree.
#include "debugger/session/state.h"
#include "debugger/tree/api_calls.h"
#include "debugger/tree/graph.h"
#include "debugger/tree/properties.h"

#include <algorithm>

namespace reticle {
namespace {

bool containsInAnyCase(const std::string& text, const std::string& part) {
    const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    return std::search(text.begin(), text.end(), part.begin(), part.end(), same) != text.end();
}

} // namespace

TreeSpot Session::State::spot(const std::string& relative) const {
    return tree->resolve(picked ? spotOf(tree->nodeOf(picked->command)) : tree->resolve({}, "/" + here),
                         relative);
}

Listing Session::list(const std::string& path) {
    const TreeSpot spot = state_->spot(path);
    Listing listing{spot.row};
    for (const TreeSpot& child : state_->tree->childrenOf(spot))
        listing.children.push_back(child.row);
    return listing;
}

Listing Session::go(const std::string& path) {
    // An invocation lies just below its command.
    const bool leavesFirst = state_->picked && (path == ".." || path.starts_with("../"));
    Listing listing = list(leavesFirst ? path.substr(1) : path);
    state_->here = listing.self.path;
    state_->picked.reset();
    return listing;
}

Listing Session::goToSibling(int distance) {
    const TreeSpot spot = state_->spot({});
    std::vector<TreeSpot> siblings = state_->tree->childrenOf(state_->spot(".."));
    std::erase_if(siblings, [&](const TreeSpot& other) { return other.isLeaf() != spot.isLeaf(); });
    const auto own = std::ranges::find_if(
        siblings, [&](const TreeSpot& other) { return other.row.path == spot.row.path; });
    if (own == siblings.end())
        fail("no-such-path", "{} has no siblings; go into the frame first",
             spot.row.path == "/" ? "the root" : spot.row.path);
    const size_t wanted = own - siblings.begin() + distance;
    if (wanted >= siblings.size())
        fail("no-such-path", "{} is the {} at its level; 'go ..' goes up",
             (distance > 0 ? siblings.back() : siblings.front()).row.path, distance > 0 ? "last" : "first");
    return go("/" + siblings[wanted].row.path);
}

std::vector<TreeRow> Session::find(const std::string& text) {
    const Frame& frame = state_->frame();
    std::vector<TreeRow> found;
    const auto matches = [&](const TreeRow& row) {
        return containsInAnyCase(row.name, text) || containsInAnyCase(row.label, text);
    };
    for (const TreeNode& node : state_->tree->nodes()) {
        const std::optional<ShaderWork> work =
            node.isCommand() ? shaderWorkOf(frame.commands[node.begin].action) : std::nullopt;
        const auto isShader = [&](const PipelineStage& stage) {
            return containsInAnyCase(frame[stage.shader].label, text);
        };
        if (matches(node.row) || (work && (containsInAnyCase(frame[work->pipeline].label, text) ||
                                           std::ranges::any_of(frame[work->pipeline].stages, isShader))))
            found.push_back(node.row);
    }
    for (uint32_t index = 0; index < frame.resources.size(); ++index)
        if (const TreeRow row = state_->tree->resourceSpot({index}).row; matches(row))
            found.push_back(row);
    // By the start of its name, since "draw" or "image" would bury the commands under calls.
    const std::span<const ApiCall> calls = apiCallsOf(frame);
    for (size_t index = 0; index < calls.size(); ++index)
        if (text.size() > 1 && containsInAnyCase(calls[index].function.substr(0, text.size()), text))
            found.push_back(state_->tree->callSpot(index).row);
    return found;
}

Value Session::info(const std::string& path) {
    return propertiesOf(state_->frame(), state_->spot(path));
}

FrameGraph Session::graph() {
    return graphOf(state_->frame(), *state_->tree, state_->replayer.emulator());
}

} // namespace reticle
