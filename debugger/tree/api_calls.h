// The calls that a captured application made, as the leaves of `api_calls`.
#pragma once

#include "debugger/tree/frame_tree.h"

namespace reticle {

// Empty unless the frame was captured.
std::span<const ApiCall> apiCallsOf(const Frame& frame);

// The node of the command that the call made or prepared, or null.
const TreeNode* nodeOfCall(const Frame& frame, const FrameTree& tree, const ApiCall& call);

TreeSpot apiCallSpot(const Frame& frame, const FrameTree& tree, const TreeNode& folder, size_t index);

// What `info` shows of a call.
Value apiCallProperties(const TreeSpot& spot);
// The calls that made or prepared a command.
Value callsOfCommand(const Frame& frame, size_t command);

} // namespace reticle
