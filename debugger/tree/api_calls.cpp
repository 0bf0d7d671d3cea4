#include "debugger/tree/api_calls.h"

#include "debugger/tree/property.h"

namespace reticle {

std::span<const ApiCall> apiCallsOf(const Frame& frame) {
    return frame.capture ? frame.capture->calls : std::span<const ApiCall>();
}

const TreeNode* nodeOfCall(const Frame& frame, const FrameTree& tree, const ApiCall& call) {
    if (!call.command || *call.command >= frame.commands.size())
        return nullptr;
    // A submission has no node, so it leads to its first command buffer.
    size_t command = *call.command;
    while (command + 1 < frame.commands.size() && tree.nodeOf(command).row.kind == TreeRow::Kind::Folder)
        ++command;
    return &tree.nodeOf(command);
}

TreeSpot apiCallSpot(const Frame& frame, const FrameTree& tree, const TreeNode& folder, size_t index) {
    const ApiCall& call = apiCallsOf(frame)[index];
    const std::string name = fmt::format("call{}", index);
    TreeSpot spot{
        {TreeRow::Kind::Call, name, childPath(folder.row, name), call.function, call.arguments, {"info"}},
        &folder};
    spot.call = &call;
    if (const TreeNode* node = nodeOfCall(frame, tree, call)) {
        spot.row.command = node->row.path;
        spot.row.actions.insert(spot.row.actions.begin(), "go");
    }
    return spot;
}

Value apiCallProperties(const TreeSpot& spot) {
    std::vector<Value> parts{property("path", spot.row.path), property("function", spot.call->function),
                             property("arguments", spot.call->arguments)};
    if (!spot.row.command.empty())
        parts.push_back(property("command", spot.row.command));
    return propertyGroup(spot.row.name, parts);
}

Value callsOfCommand(const Frame& frame, size_t command) {
    std::vector<Value> parts;
    const std::span<const ApiCall> calls = apiCallsOf(frame);
    for (size_t index = 0; index < calls.size(); ++index)
        if (calls[index].command == command)
            parts.push_back(property(fmt::format("call{}", index), calls[index].function));
    return propertyGroup("api_calls", parts);
}

} // namespace reticle
