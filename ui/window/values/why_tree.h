// The assignments and branches behind a value, as a tree in which a click goes to each.
#pragma once

#include "debugger/causes.h"
#include "ui/window/insight/insights.h"

namespace reticle::window {

class WhyTree {
public:
    // Moves the invocation to the step, and asks there. The answer stays while its causes are visited.
    void ask(Scene& scene, const std::string& expression, std::optional<uint64_t> step);
    // Into the rest of the current window. True if the user asks again.
    bool draw(Scene& scene);

private:
    struct Reasons {
        std::optional<Explanation> explanation;
        std::string error;
        std::shared_ptr<const SourceView> source;
    };
    struct Mailbox {
        std::mutex mutex;
        std::shared_ptr<const Reasons> outcome;
    };

    void drawCause(Scene& scene, const Explanation& explanation, size_t index, int depth,
                   std::set<size_t>& drawn);

    std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
    std::set<size_t> toggled_;
    std::optional<size_t> chosen_;
    bool isStale_ = false;
};

} // namespace reticle::window
