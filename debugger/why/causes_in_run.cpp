#include "debugger/why/cause_drafts.h"

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace reticle {
namespace {

class CauseGatherer {
public:
    CauseGatherer(const InvocationTrace& trace, size_t limit)
        : trace_(trace), graph_(trace.graph()), limit_(limit), walkedFor_(graph_.size(), SIZE_MAX),
          isExpanded_(graph_.size()) {}

    CauseDrafts run(const Value& value, const Progress& progress) {
        drafts_.all.push_back({.cause = {.value = value}});
        for (const TracedWord& word : trace_.run().expressionWords())
            reach(0, nullptr, word.provenance.node, 0);
        while (!waiting_.empty()) {
            progress.throwIfCancelled();
            const Candidate next = waiting_.top();
            waiting_.pop();
            admit(next);
        }
        return std::move(drafts_);
    }

private:
    struct Candidate {
        uint64_t distance = 0;
        NodeId node = noNode;
        size_t effect = 0; // The draft that it is a cause of.

        // The queue gives the greatest: the nearest, and of those the newest.
        bool operator<(const Candidate& other) const {
            return std::pair(other.distance, node) < std::pair(distance, other.node);
        }
    };

    // A branch within a statement, as for `a && b`, is no link of its own.
    static bool isPartOf(const TracedEvent& event, const TracedEvent* effect) {
        return event.kind == TracedEvent::Kind::Branch && effect != nullptr &&
               event.invocation == effect->invocation && event.statement.step == effect->statement.step;
    }

    // Queues the nearest links at or behind a node.
    void reach(size_t effect, const TracedEvent* effectEvent, NodeId start, uint64_t distance) {
        for (std::vector<NodeId> open{start}; !open.empty();) {
            const NodeId id = open.back();
            open.pop_back();
            if (id == noNode || std::exchange(walkedFor_[id], effect) == effect)
                continue;
            const TracedNode& node = graph_[id];
            const TracedEvent& event = graph_.eventOf(id);
            if (id == prunedNode) {
                drafts_.isCut = true;
            } else if (event.kind == TracedEvent::Kind::Memory) {
                addRead(effect, trace_.elementOf(event));
                open.push_back(node.first);
            } else if (event.kind == TracedEvent::Kind::None || isPartOf(event, effectEvent)) {
                open.insert(open.end(), {node.first, node.second});
            } else {
                const uint64_t length = node.isNonFinite                          ? 1
                                        : event.kind == TracedEvent::Kind::Branch ? 12
                                                                                  : 6;
                waiting_.push({distance + length, id, effect});
            }
        }
    }

    void addRead(size_t draft, const std::optional<StoredElement>& element) {
        std::vector<StoredElement>& reads = drafts_.all[draft].reads;
        if (element && std::ranges::count(reads, *element) == 0)
            reads.push_back(*element);
    }

    // An input is one link however often it is read, unless an index chooses it.
    std::optional<size_t> draftFor(uint32_t index) {
        if (const auto known = draftOfEvent_.find(index); known != draftOfEvent_.end())
            return known->second;
        const TracedEvent& event = graph_.event(index);
        CauseDraft draft{trace_.causeOf(event), {true, index, 1}, drafts_.all.size()};
        const bool isShared =
            draft.cause.kind == Cause::Kind::Input &&
            trace_.run().program().symbols.products[event.op->operation.immediate].indexes == 0;
        const std::pair key(event.invocation, draft.cause.value.name + "=" + toString(draft.cause.value));
        if (const auto same = inputs_.find(key); isShared && same != inputs_.end()) {
            if (CauseDraft& kept = drafts_.all[same->second]; event.statement.site && draft.age < kept.age) {
                kept.cause = draft.cause;
                kept.age = draft.age;
            }
            return draftOfEvent_[index] = same->second;
        }
        if (limit_ != 0 && drafts_.all.size() > limit_) {
            drafts_.isCut = true;
            return std::nullopt;
        }
        const size_t added = draftOfEvent_[index] = drafts_.all.size();
        if (isShared)
            inputs_[key] = added;
        drafts_.all.push_back(std::move(draft));
        if (event.kind == TracedEvent::Kind::Texture)
            addTexels(added, event);
        return added;
    }

    void addTexels(size_t read, const TracedEvent& event) {
        for (TexelRead& texel : trace_.texelsOf(event)) {
            drafts_.all[read].causes.insert(drafts_.all.size());
            drafts_.all.push_back({std::move(texel.cause), {true, drafts_.all[read].age.number, 0}, read});
            addRead(drafts_.all.size() - 1, texel.element);
        }
    }

    // The entry function's parameter is there before any statement, so it stands where it is first used.
    void placeAtFirstUse(CauseDraft& parameter, size_t user) const {
        const CauseDraft& effect = drafts_.all[user];
        const TracedRun& run = trace_.run();
        const Cause place =
            user == 0 ? trace_.placeOf(run.launch().picked, run.latestStatement()) : effect.cause;
        const CauseDraft::Age age{true, user == 0 ? SIZE_MAX : effect.age.number, -1};
        if (parameter.age.part != -1 || age < parameter.age) {
            parameter.age = age;
            parameter.cause.moment = place.moment;
            parameter.cause.file = place.file;
            parameter.cause.line = place.line;
        }
    }

    void admit(const Candidate& candidate) {
        const TracedNode& node = graph_[candidate.node];
        const std::optional<size_t> draft = draftFor(node.event);
        if (!draft)
            return;
        drafts_.all[candidate.effect].causes.insert(*draft);
        const TracedEvent& event = graph_.event(node.event);
        if (!event.statement.site && event.kind == TracedEvent::Kind::Mark) {
            placeAtFirstUse(drafts_.all[*draft], candidate.effect);
        } else if (!isExpanded_[candidate.node]) {
            isExpanded_[candidate.node] = true;
            reach(*draft, &event, node.first, candidate.distance);
            reach(*draft, &event, node.second, candidate.distance);
        }
    }

    const InvocationTrace& trace_;
    const DependenceGraph& graph_;
    size_t limit_;
    CauseDrafts drafts_;
    std::priority_queue<Candidate> waiting_;
    std::vector<size_t> walkedFor_; // By node: the draft for which it was last passed.
    std::vector<bool> isExpanded_;
    std::unordered_map<uint32_t, size_t> draftOfEvent_;
    std::map<std::pair<uint32_t, std::string>, size_t> inputs_;
};

} // namespace

CauseDrafts causesInRun(const InvocationTrace& trace, const Value& value, size_t limit,
                        const Progress& progress) {
    return CauseGatherer(trace, limit).run(value, progress);
}

} // namespace reticle
