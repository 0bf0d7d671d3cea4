// A frame's flat list of commands as a tree with paths. Commands and what holds them are nodes; what a
// command uses, and the frame's resources, are leaves that are made when they are asked for.
#pragma once

#include "debugger/frame_views.h"
#include "frame/access.h"
#include "frame/shader_work.h"

#include <deque>

namespace reticle {

struct ProfileReport;

struct TreeNode {
    TreeRow row;
    size_t begin = 0; // The commands that it covers.
    size_t end = 0;
    TreeNode* parent = nullptr;
    std::vector<const TreeNode*> children;

    bool isCommand() const { return row.kind >= TreeRow::Kind::Draw; }
};

// What a path leads to: a node, or one of its leaves.
struct TreeSpot {
    TreeRow row;
    const TreeNode* node = nullptr;
    std::optional<Access> access; // Of a resource.
    const Pipeline* pipeline = nullptr;
    const PipelineStage* stage = nullptr;
    const ApiCall* call = nullptr;
    std::optional<Value> facts; // All that there is to a row of a profile.

    bool isLeaf() const { return access || pipeline != nullptr || call != nullptr || facts; }
};

class FrameTree {
public:
    // The frame must outlive it.
    explicit FrameTree(const Frame& frame);
    FrameTree(const FrameTree&) = delete;
    FrameTree& operator=(const FrameTree&) = delete;

    // In the frame's order, each before its children. The root is first.
    const std::deque<TreeNode>& nodes() const { return nodes_; }
    // The innermost node that covers it.
    const TreeNode& nodeOf(size_t command) const { return *nodeOfCommand_.at(command); }

    std::vector<TreeSpot> childrenOf(const TreeSpot& spot) const;
    TreeSpot resourceSpot(ResourceId id) const;
    TreeSpot callSpot(size_t index) const;
    // Asked whenever a folder of `performance` is opened. Until one is given, they are empty.
    void setProfileSource(std::function<const ProfileReport&()> source) { profile_ = std::move(source); }
    // Fails with "no-such-path", saying what is there.
    TreeSpot resolve(const TreeSpot& from, const std::string& path) const;

private:
    std::vector<TreeSpot> leavesOf(const TreeNode& node) const;
    TreeSpot leafFor(const TreeNode& owner, const std::string& name, const Access& access) const;

    const Frame& frame_;
    std::deque<TreeNode> nodes_;
    std::vector<const TreeNode*> nodeOfCommand_;
    const TreeNode* resources_ = nullptr;
    const TreeNode* apiCalls_ = nullptr; // Of a captured frame.
    std::function<const ProfileReport&()> profile_;
    std::vector<std::string> resourceNames_;
};

inline TreeSpot spotOf(const TreeNode& node) {
    return {node.row, &node};
}

// Fills in the root, `commands` with all below it, and the folders whose children are leaves.
void buildNodes(const Frame& frame, std::deque<TreeNode>& nodes, std::vector<const TreeNode*>& nodeOfCommand);
std::string childPath(const TreeRow& parent, const std::string& name);

} // namespace reticle
