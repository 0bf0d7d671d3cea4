#include "debugger/tree/graph.h"

#include "debugger/resources/usage.h"

#include <set>

namespace reticle {
namespace {

class GraphBuilder {
public:
    GraphBuilder(const Frame& frame, const FrameTree& tree)
        : frame_(frame), tree_(tree), uses_(frame.resources.size()) {
        for (const Resource& resource : frame.resources)
            ++labelCounts_[resource.label];
    }

    FrameGraph run(EmulatedReplay& emulator) {
        for (size_t command = 0; command < frame_.commands.size(); ++command) {
            const Action& action = frame_.commands[command].action;
            if (const auto* submit = std::get_if<Submit>(&action))
                beginSubmission(*submit);
            const std::optional<size_t> pass = passOf(command);
            for (const Access& access : actualAccesses(frame_, command, emulator)) {
                if (pass)
                    use(*pass, access, std::holds_alternative<EndPass>(action));
                else if (access.writes)
                    uses_[access.resource.index] = {};
                else if (FrameGraph::Output* const output = outputOf(access.resource))
                    output->isPresented = true;
            }
        }
        return std::move(graph_);
    }

private:
    using EdgeKind = FrameGraph::Edge::Kind;

    // Of a resource's current contents.
    struct Uses {
        std::optional<size_t> writer;
        size_t output = 0;
        std::set<size_t> readers;
    };

    FrameGraph::Output* outputOf(ResourceId id) {
        const Uses& uses = uses_[id.index];
        return uses.writer ? &graph_.passes[*uses.writer].outputs[uses.output] : nullptr;
    }

    void beginSubmission(const Submit& submit) {
        if (submission_ != nullptr && !graph_.passes.empty())
            for (const SemaphoreValue& signal : submission_->signals)
                signallers_[signal.semaphore].emplace(signal.value, graph_.passes.size() - 1);
        submission_ = &submit;
        pendingWaits_.insert(pendingWaits_.end(), submit.waits.begin(), submit.waits.end());
    }

    std::optional<size_t> passOf(size_t command) {
        const TreeNode* node = &tree_.nodeOf(command);
        while (node != nullptr && node->row.kind != TreeRow::Kind::Pass)
            node = node->parent;
        if (node == nullptr)
            return std::nullopt;
        if (std::exchange(current_, node) != node)
            graph_.passes.push_back({node->row.path, node->row.label});
        for (const SemaphoreValue& wait : std::exchange(pendingWaits_, {}))
            if (const auto signal = signallers_[wait.semaphore].lower_bound(wait.value);
                signal != signallers_[wait.semaphore].end())
                addEdge({signal->second, graph_.passes.size() - 1,
                         fmt::format("semaphore {}", wait.semaphore), EdgeKind::Semaphore});
        return graph_.passes.size() - 1;
    }

    void addEdge(const FrameGraph::Edge& edge) {
        if (edge.from != edge.to && edges_.emplace(edge.from, edge.to, edge.resource).second)
            graph_.edges.push_back(edge);
    }

    void use(size_t pass, const Access& access, bool isResolve) {
        Uses& uses = uses_[access.resource.index];
        const TreeRow row = tree_.resourceSpot(access.resource).row;
        // Applications often give many resources one label.
        const std::string& name = row.label.empty() || labelCounts_[row.label] > 1 ? row.name : row.label;
        if (access.reads && uses.writer) {
            // A pass's own blending or storing is no use of its output, but its depth test and its resolve
            // are.
            outputOf(access.resource)->isRead |=
                uses.writer != pass || isResolve || access.role == "depth" || !access.writes;
            addEdge({*uses.writer, pass, name, EdgeKind::Reads});
        }
        if (!access.writes) {
            uses.readers.insert(pass);
            return;
        }
        if (uses.writer == pass)
            return;
        if (uses.writer && uses.readers.empty())
            uses.readers.insert(*uses.writer);
        for (const size_t earlier : uses.readers)
            addEdge({earlier, pass, name, EdgeKind::Overwrites});
        std::vector<FrameGraph::Output>& outputs = graph_.passes[pass].outputs;
        uses = {pass, outputs.size()};
        outputs.push_back({name, childPath(current_->row, access.isAttachment ? access.role : row.name),
                           row.image.has_value()});
    }

    const Frame& frame_;
    const FrameTree& tree_;
    FrameGraph graph_;
    std::vector<Uses> uses_;
    std::map<std::string, size_t> labelCounts_;
    std::set<std::tuple<size_t, size_t, std::string>> edges_;
    const TreeNode* current_ = nullptr;
    const Submit* submission_ = nullptr;
    std::vector<SemaphoreValue> pendingWaits_;
    std::map<uint32_t, std::map<uint64_t, size_t>>
        signallers_; // By semaphore and value: the last pass before it.
};

} // namespace

FrameGraph graphOf(const Frame& frame, const FrameTree& tree, EmulatedReplay& emulator) {
    return GraphBuilder(frame, tree).run(emulator);
}

} // namespace reticle
