#include "debugger/tree/frame_tree.h"

#include "base/error.h"
#include "debugger/resources/outputs.h"
#include "debugger/tree/api_calls.h"
#include "debugger/tree/performance.h"
#include "debugger/tree/properties.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace reticle {
namespace {

// A label as one part of a path, different from all that are taken.
std::string uniqueName(std::string name, std::set<std::string>& taken) {
    std::ranges::replace_if(
        name, [](unsigned char c) { return c <= ' ' || c == '/' || c == '"' || c == '\''; }, '_');
    std::string unique = name;
    for (size_t copy = taken.size(); unique == "." || unique == ".." || !taken.insert(unique).second; ++copy)
        unique = fmt::format("{}_{}", name, copy);
    return unique;
}

[[noreturn]] void failNoChild(const TreeSpot& parent, const std::string& name,
                              const std::vector<TreeSpot>& children) {
    constexpr size_t mostListed = 12;
    std::vector<std::string> names;
    for (size_t index = 0; index < std::min(children.size(), mostListed); ++index)
        names.push_back(children[index].row.name);
    fail("no-such-path", "{} has no '{}'; it has {}{}", parent.row.path == "/" ? "the root" : parent.row.path,
         name, names.empty() ? "nothing below it" : fmt::format("{}", fmt::join(names, ", ")),
         children.size() > mostListed ? ", ..." : "");
}

} // namespace

FrameTree::FrameTree(const Frame& frame) : frame_(frame) {
    buildNodes(frame, nodes_, nodeOfCommand_);
    for (const TreeNode* folder : nodes_.front().children) {
        resources_ = folder->row.name == "resources" ? folder : resources_;
        apiCalls_ = folder->row.name == "api_calls" ? folder : apiCalls_;
    }
    std::set<std::string> taken;
    for (const Resource& resource : frame.resources) {
        const std::string fallback =
            fmt::format("{}{}", resource.image ? "image" : "buffer", resourceNames_.size());
        resourceNames_.push_back(uniqueName(resource.label.empty() ? fallback : resource.label, taken));
    }
}

TreeSpot FrameTree::leafFor(const TreeNode& owner, const std::string& name, const Access& access) const {
    const Resource& resource = frame_[access.resource];
    TreeRow row{TreeRow::Kind::Buffer,
                name,
                childPath(owner.row, name),
                resource.label,
                fmt::format("{} bytes", resource.size),
                {"info", "fetch"}};
    if (const std::optional<ImageShape>& image = row.image = resource.image) {
        row.kind = TreeRow::Kind::Image;
        row.summary = fmt::format(
            "{}x{}{} {}{}", image->width, image->height,
            image->depth * image->layers > 1 ? fmt::format("x{}", image->depth * image->layers) : "",
            formatInfo(image->format).name,
            image->samples > 1 ? fmt::format(", {} samples", image->samples) : "");
        row.actions.emplace_back("history");
    }
    return {row, &owner, access};
}

TreeSpot FrameTree::resourceSpot(ResourceId id) const {
    return leafFor(*resources_, resourceNames_[id.index], {id});
}

TreeSpot FrameTree::callSpot(size_t index) const {
    return apiCallSpot(frame_, *this, *apiCalls_, index);
}

std::vector<TreeSpot> FrameTree::leavesOf(const TreeNode& node) const {
    if (profile_ && node.parent != nullptr && node.parent->row.path == "performance")
        return performanceLeaves(node, profile_());
    std::vector<TreeSpot> leaves;
    if (&node == apiCalls_)
        for (size_t index = 0; index < apiCallsOf(frame_).size(); ++index)
            leaves.push_back(callSpot(index));
    if (&node == resources_)
        for (uint32_t index = 0; index < frame_.resources.size(); ++index)
            leaves.push_back(resourceSpot({index}));
    const bool isRenderPass = node.row.kind == TreeRow::Kind::Pass &&
                              std::holds_alternative<BeginPass>(frame_.commands[node.begin].action);
    if (!node.isCommand() && !isRenderPass)
        return leaves;

    std::set<std::string> taken;
    if (const std::optional<ShaderWork> work = shaderWorkOf(frame_.commands[node.begin].action)) {
        const Pipeline& pipeline = frame_[work->pipeline];
        const auto add = [&](TreeRow::Kind kind, const std::string& name, const std::string& label,
                             const PipelineStage* stage) {
            const TreeRow row{kind,
                              uniqueName(name, taken),
                              childPath(node.row, name),
                              label,
                              stage != nullptr ? "shader" : "state",
                              {"info"}};
            leaves.push_back({row, &node, std::nullopt, &pipeline, stage});
        };
        add(TreeRow::Kind::Pipeline, "pipeline", pipeline.label, nullptr);
        for (const PipelineStage& stage : pipeline.stages)
            add(TreeRow::Kind::Shader, stageName(stage.stage), frame_[stage.shader].label, &stage);
    }
    for (const Access& access : accessesOf(frame_, node.begin))
        leaves.push_back(leafFor(node, uniqueName(access.role, taken), access));
    if (isRenderPass)
        for (const Access& access : accessesOf(frame_, node.end - 1))
            if (access.writes && !taken.contains(access.role))
                leaves.push_back(leafFor(node, access.role, access));
    return leaves;
}

std::vector<TreeSpot> FrameTree::childrenOf(const TreeSpot& spot) const {
    if (const TreeNode* linked = spot.call != nullptr ? nodeOfCall(frame_, *this, *spot.call) : nullptr) {
        TreeSpot link = spotOf(*linked);
        link.row.name = "command";
        return {link};
    }
    if (spot.isLeaf())
        return {};
    std::vector<TreeSpot> children;
    for (const TreeNode* const child : spot.node->children)
        children.push_back(spotOf(*child));
    for (TreeSpot& leaf : leavesOf(*spot.node))
        children.push_back(std::move(leaf));
    return children;
}

TreeSpot FrameTree::resolve(const TreeSpot& from, const std::string& path) const {
    // The paths that Reticle prints start at the root, and work from anywhere.
    const std::string head = path.substr(0, path.find('/'));
    const bool isAbsolute = path.starts_with('/') || head == "commands" || head == "resources" ||
                            head == "api_calls" || head == "performance";
    TreeSpot spot = isAbsolute ? spotOf(nodes_.front()) : from;
    for (size_t start = 0, end = 0; start < path.size(); start = end + 1) {
        end = std::min(path.find('/', start), path.size());
        const std::string name = path.substr(start, end - start);
        if (name == "..")
            spot = spotOf(spot.isLeaf() || spot.node->parent == nullptr ? *spot.node : *spot.node->parent);
        if (name.empty() || name == "." || name == "..")
            continue;
        const std::vector<const TreeNode*>& nodes = spot.node->children;
        const auto node = std::ranges::find(
            nodes, name, [](const TreeNode* child) -> const std::string& { return child->row.name; });
        if (!spot.isLeaf() && node != nodes.end()) {
            spot = spotOf(**node);
            continue;
        }
        const std::vector<TreeSpot> children = childrenOf(spot);
        auto found =
            std::ranges::find_if(children, [&](const TreeSpot& child) { return child.row.name == name; });
        if (found == children.end())
            found = std::ranges::find_if(children,
                                         [&](const TreeSpot& child) { return child.row.label == name; });
        if (found != children.end()) {
            spot = found->isLeaf() ? *found : spotOf(*found->node);
            continue;
        }
        const ResourceId resource = end == path.size() ? findResource(frame_, name) : ResourceId{};
        if (!resource)
            failNoChild(spot, name, children);
        return leafFor(spot.node->parent == nullptr ? *resources_ : *spot.node,
                       resourceNames_[resource.index], {resource});
    }
    return spot;
}

} // namespace reticle
