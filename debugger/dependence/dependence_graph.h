// What each word of a run was computed from. A node leads only to older ones. The graph is pruned as the run
// goes on, to what is nearest to the values that are still there, so it does not grow with the run.
#pragma once

#include "debugger/variables/read_value.h"
#include "debugger/writers/statement_clock.h"

namespace reticle {

using NodeId = uint32_t;
constexpr NodeId noNode = 0;
constexpr NodeId prunedNode = 1;

// Of one word.
struct Provenance {
    NodeId node = noNode;
    NodeId birth = noNode; // If it is a NaN or an infinity: where that began, as far as this run knows.
};

// One execution of an operation that a user would recognize.
struct TracedEvent {
    enum class Kind : uint8_t {
        None,     // Of a node that only joins two others.
        Mark,     // A Produce. Its words are the operands.
        Branch,   // The condition.
        Atomic,   // One that has no name.
        Texture,  // A sample, a gather, or a texel's read or write: the operands, then the results.
        Memory,   // A read of what this run has not written: the address in two words, and the size.
        Birth,    // The operands of the operation, or of the instruction once a Produce has given them.
        Constant, // A NaN or an infinity that no operation made: its FloatClass.
    };
    Kind kind = Kind::None;
    bool isInExpression = false; // Then the operation is of the expression's program.
    uint32_t invocation = 0;
    const Op* op = nullptr;
    uint32_t origin = 0;
    uint32_t firstWord = 0;
    uint32_t wordCount = 0;
    StatementVisit statement;
};

struct TracedNode {
    NodeId first = noNode;
    NodeId second = noNode;
    uint32_t event = 0;
    uint16_t channel = 0; // Of a texel. Of a birth, its FloatClass.
    bool isNonFinite = false;
};

class DependenceGraph {
public:
    // Calls its argument with each node that the run can still use.
    using RootVisitor = std::function<void(const std::function<void(NodeId&)>&)>;

    const TracedNode& operator[](NodeId id) const { return nodes_[id]; }
    const TracedEvent& event(uint32_t index) const { return events_[index]; }
    TracedEvent& event(uint32_t index) { return events_[index]; }
    const TracedEvent& eventOf(NodeId id) const { return events_[nodes_[id].event]; }
    std::span<const StoredWord> wordsOf(const TracedEvent& event) const {
        return {words_.data() + event.firstWord, event.wordCount};
    }
    size_t size() const { return nodes_.size(); }

    NodeId add(const TracedNode& node) {
        nodes_.push_back(node);
        return nodes_.size() - 1;
    }
    NodeId join(NodeId a, NodeId b) {
        if (a == noNode || b == noNode || a == b)
            return a == noNode ? b : a;
        return add({a, b});
    }
    uint32_t add(const TracedEvent& event) {
        events_.push_back(event);
        return events_.size() - 1;
    }
    // An event's words are added one after another, with no other event's between.
    void addWord(uint32_t event, StoredWord word) {
        if (events_[event].wordCount++ == 0)
            events_[event].firstWord = words_.size();
        words_.push_back(word);
    }

    bool isFull() const { return nodes_.size() + words_.size() > fullSize_; }
    // Gives new numbers to nodes and events, in their old order.
    void prune(const RootVisitor& forEachRoot);

private:
    static constexpr size_t keptNodes = 1 << 16;
    static constexpr size_t leastFullSize = 1 << 20;

    std::vector<NodeId> nearestTo(const RootVisitor& forEachRoot) const;

    std::vector<TracedNode> nodes_{2};
    std::vector<TracedEvent> events_{1};
    std::vector<StoredWord> words_;
    size_t fullSize_ = leastFullSize;
};

} // namespace reticle
