// Dispatches that follow one another form a compute pass, and copies likewise a pass of their own.
#include "base/overloaded.h"
#include "debugger/tree/api_calls.h"
#include "debugger/tree/performance.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle {
namespace {

using RowKind = TreeRow::Kind;

std::string drawSummary(const Draw& draw) {
    if (draw.indirect)
        return "indirect";
    const std::string count = fmt::format("{} {}", draw.count, draw.indices.buffer ? "indices" : "vertices");
    return draw.instances == 1 ? count : fmt::format("{}, {} instances", count, draw.instances);
}

// Null for anything but a transfer.
const char* transferSummary(const Action& action) {
    return std::visit(Overloaded{[](const ClearImage&) { return +"clear image"; },
                                 [](const FillBuffer&) { return +"fill buffer"; },
                                 [](const WriteBuffer&) { return +"write buffer"; },
                                 [](const CopyBuffer&) { return +"copy buffer"; },
                                 [](const CopyImage&) { return +"copy image"; },
                                 [](const CopyBufferImage&) { return +"copy between buffer and image"; },
                                 [](const ResolveImage&) { return +"resolve"; },
                                 [](const BlitImage&) { return +"blit"; },
                                 [](const auto&) -> const char* { return nullptr; }},
                      action);
}

std::vector<std::string> actionsOf(RowKind kind, bool isRenderPass) {
    if (kind == RowKind::Draw)
        return {"go", "info", "fetch", "history", "pixel", "vertex", "mesh"};
    if (kind == RowKind::Dispatch)
        return {"go", "info", "fetch", "thread"};
    if (isRenderPass)
        return {"go", "info", "fetch", "history", "pixel"};
    return kind == RowKind::Folder ? std::vector<std::string>{"go"}
                                   : std::vector<std::string>{"go", "info", "fetch"};
}

class NodeBuilder {
public:
    NodeBuilder(const Frame& frame, std::deque<TreeNode>& nodes) : frame_(frame), nodes_(nodes) {}

    void run(std::vector<const TreeNode*>& nodeOfCommand) {
        TreeNode& root = nodes_.emplace_back(
            TreeNode{.row = {.path = "/", .hasChildren = true}, .end = frame_.commands.size()});
        root.row.actions = {"info", "fetch", "history", "pixel", "thread", "vertex", "graph"};
        open_ = &root;
        commands_ = open_ = &add(RowKind::Folder, "commands", "", "in the order in which they run");
        for (; command_ < frame_.commands.size(); ++command_) {
            TreeNode* const own = visit(frame_.commands[command_]);
            nodeOfCommand.push_back(own);
            for (TreeNode* node = own; node != &root; node = node->parent)
                node->end = command_ + 1;
        }
        open_ = &root;
        addLeafFolder("resources", frame_.resources.size(), "buffers and images");
        addPerformance();
        if (frame_.capture) {
            addLeafFolder("api_calls", apiCallsOf(frame_).size(), "calls by the application");
            lendLabels();
        }
    }

private:
    void addLeafFolder(const std::string& name, size_t count, const char* things) {
        TreeNode& folder = add(RowKind::Folder, name, "", fmt::format("{} {}", count, things));
        folder.begin = 0;
        folder.end = frame_.commands.size();
        folder.row.hasChildren = count > 0;
    }

    void addPerformance() {
        TreeNode& performance =
            add(RowKind::Folder, "performance", "", "times, counters and the cost of each line");
        for (const PerformanceFolder& folder : performanceFolders) {
            open_ = &performance;
            add(RowKind::Folder, folder.name, "", folder.summary).row.hasChildren = true;
        }
        for (auto node = nodes_.end() - 1 - performanceFolders.size(); node != nodes_.end(); ++node)
            node->begin = 0;
        open_ = performance.parent;
    }

    // Vulkan cannot label a pass, so applications put a group around it or inside it.
    void lendLabels() {
        for (TreeNode& node : nodes_) {
            if (node.row.kind != RowKind::Pass || !node.row.label.empty())
                continue;
            if (node.parent->row.kind == RowKind::Group)
                node.row.label = node.parent->row.label;
            else if (!node.children.empty() && node.children[0]->row.kind == RowKind::Group)
                node.row.label = node.children[0]->row.label;
        }
    }

    std::string labelOf(const Command& command) const {
        const std::optional<ShaderWork> work = shaderWorkOf(command.action);
        return command.label.empty() && frame_.capture && work ? frame_[work->pipeline].label : command.label;
    }

    TreeNode& add(RowKind kind, const std::string& name, const std::string& label,
                  const std::string& summary) {
        const TreeRow row{kind,  name,    childPath(open_->row, name),
                          label, summary, actionsOf(kind, kind == RowKind::Pass && name.starts_with("re"))};
        TreeNode& node = nodes_.emplace_back(TreeNode{row, command_, command_, open_});
        node.row.hasChildren = node.isCommand();
        open_->children.push_back(&node);
        open_->row.hasChildren = true;
        return node;
    }

    TreeNode& addNumbered(RowKind kind, const std::string& stem, const std::string& label,
                          const std::string& summary) {
        const uint32_t number = kind == RowKind::Pass ? passCount_++ : counts_[{open_, stem}]++;
        return add(kind, stem + std::to_string(number), label, summary);
    }

    bool isInImpliedPass() const {
        return open_->row.kind == RowKind::Pass && !open_->row.name.starts_with("re");
    }
    void leaveImpliedPass() { open_ = isInImpliedPass() ? open_->parent : open_; }

    void beginCommandBuffer(const std::string& label) {
        open_ = commands_;
        open_ = &addNumbered(RowKind::CommandBuffer, "cb", label, "command buffer");
        passCount_ = 0;
    }

    void enterCommandBuffer() {
        if (open_ == commands_)
            beginCommandBuffer("");
    }

    // It takes its first command's label, until one with another label joins it.
    void enterImpliedPass(const std::string& stem, const std::string& label, const char* summary) {
        enterCommandBuffer();
        if (!isInImpliedPass() || !open_->row.name.starts_with(stem)) {
            leaveImpliedPass();
            open_ = &addNumbered(RowKind::Pass, stem, label, summary);
        }
        if (open_->row.label.empty())
            open_->row.label = label;
        if (open_->row.label != label && !label.empty())
            open_->row.label += open_->children.size() < 3    ? ", " + label
                                : open_->children.size() == 3 ? ", ..."
                                                              : "";
    }

    // Closes the innermost open node of the kind. A group may end elsewhere than it began. If that is outside
    // its pass or command buffer, it ends with that; if inside a pass, it lasts to the end of the pass.
    TreeNode* close(RowKind kind) {
        leaveImpliedPass();
        TreeNode* node = open_;
        if (kind == RowKind::Group && !groups_.empty())
            groups_.pop_back();
        while (kind == RowKind::Pass && node->row.kind == RowKind::Group)
            node = node->parent;
        if (kind == RowKind::Pass && node->row.kind == kind)
            open_ = node->parent;
        while (open_->row.kind == RowKind::Group && std::ranges::find(groups_, open_) == groups_.end())
            open_ = open_->parent;
        return node;
    }

    TreeNode* visitStructure(const Command& command) {
        const Action& action = command.action;
        if (std::holds_alternative<EndPass>(action) || std::holds_alternative<EndGroup>(action))
            return close(std::holds_alternative<EndPass>(action) ? RowKind::Pass : RowKind::Group);
        if (std::holds_alternative<Submit>(action))
            open_ = commands_;
        if (std::holds_alternative<BeginCommandBuffer>(action))
            beginCommandBuffer(command.label);
        const auto* pass = std::get_if<BeginPass>(&action);
        if (pass != nullptr || std::holds_alternative<BeginGroup>(action)) {
            enterCommandBuffer();
            leaveImpliedPass();
            open_ = pass == nullptr ? &addNumbered(RowKind::Group, "grp", command.label, "group")
                                    : &addNumbered(RowKind::Pass, "re", command.label,
                                                   fmt::format("render pass, {}x{}", pass->area.extent.width,
                                                               pass->area.extent.height));
            open_->row.hasChildren = pass != nullptr;
            if (pass == nullptr)
                groups_.push_back(open_);
        }
        return open_;
    }

    TreeNode* visit(const Command& command) {
        const Action& action = command.action;
        if (const auto* draw = std::get_if<Draw>(&action)) {
            TreeNode& node = addNumbered(RowKind::Draw, "draw", labelOf(command), drawSummary(*draw));
            for (const auto stage : {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, VK_SHADER_STAGE_GEOMETRY_BIT})
                if (frame_[draw->pipeline].find(stage) != nullptr && node.row.actions.back() != "invocation")
                    node.row.actions.emplace_back("invocation");
            return &node;
        }
        if (std::holds_alternative<ClearAttachment>(action))
            return &addNumbered(RowKind::Transfer, "clear", command.label, "clear attachment");
        if (const auto* dispatch = std::get_if<Dispatch>(&action)) {
            enterImpliedPass("ce", labelOf(command), "compute pass");
            const auto& [x, y, z] = dispatch->groups;
            return &addNumbered(RowKind::Dispatch, "disp", labelOf(command),
                                dispatch->indirect.buffer ? "indirect"
                                                          : fmt::format("{}x{}x{} workgroups", x, y, z));
        }
        const auto* write = std::get_if<WriteBuffer>(&action);
        const auto* present = std::get_if<Present>(&action);
        if (present != nullptr || (write != nullptr && write->byHost)) {
            open_ = commands_;
            return present != nullptr
                       ? &addNumbered(RowKind::Transfer, "present", frame_[present->image].label, "present")
                       : &addNumbered(RowKind::Transfer, "write", frame_[write->buffer].label,
                                      "written by the host");
        }
        const char* const transfer = transferSummary(action);
        if (transfer == nullptr)
            return visitStructure(command);
        enterImpliedPass("be", command.label, "copies");
        return &addNumbered(RowKind::Transfer, "blit", command.label, transfer);
    }

    const Frame& frame_;
    std::deque<TreeNode>& nodes_;
    TreeNode* commands_ = nullptr;
    TreeNode* open_ = nullptr;
    std::vector<const TreeNode*> groups_; // That have not ended.
    size_t command_ = 0;
    uint32_t passCount_ = 0;
    std::map<std::pair<const TreeNode*, std::string>, uint32_t> counts_;
};

} // namespace

std::string childPath(const TreeRow& parent, const std::string& name) {
    return parent.path == "/" ? name : parent.path + "/" + name;
}

void buildNodes(const Frame& frame, std::deque<TreeNode>& nodes,
                std::vector<const TreeNode*>& nodeOfCommand) {
    NodeBuilder(frame, nodes).run(nodeOfCommand);
}

} // namespace reticle
