// The values that the client can open, by their references. They last until the next stop.
#pragma once

#include "debugger/value.h"
#include "ui/cli/json/json.h"

#include <deque>
#include <functional>

namespace reticle::dap {

// A frame of a thread.
struct Viewpoint {
    static constexpr int framesPerThread = 1 << 16;

    int thread = 1;
    size_t frame = 0;

    int id() const { return thread * framesPerThread + static_cast<int>(frame); }
    static Viewpoint ofId(int64_t id) {
        return {static_cast<int>(id / framesPerThread), static_cast<size_t>(id % framesPerThread)};
    }
};

struct Variable {
    Value value;
    std::string expression; // That gives this value here. Empty when none does.
    bool isSettable = false;
};

class VariableTree {
public:
    struct Node {
        Viewpoint view;
        Variable variable;
        // Of a scope, which reads its variables only when it is opened.
        std::function<std::vector<Variable>()> readScope;
    };
    using Evaluate = std::function<Value(const Viewpoint&, const std::string&)>;

    void clear();
    int add(Node node);
    // Fails with "no-such-reference".
    const Node& at(int64_t reference) const;

    // A count of 0 means all, or as many as one response can hold. Elements that were cut are evaluated.
    static std::vector<Variable> children(const Node& node, uint64_t start, uint64_t count,
                                          const Evaluate& evaluate);
    // Of the child with that name. Empty when it has none.
    static std::string expressionOf(const Node& node, const std::string& child);
    // Adds a variable's text, under the name given, and its type and reference.
    void describe(Json& json, const char* textName, const Viewpoint& view, const Variable& variable,
                  bool hex);

private:
    std::deque<Node> nodes_;
    int first_ = 1; // No reference is used twice, so a stale one is refused.
};

} // namespace reticle::dap
