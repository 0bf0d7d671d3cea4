// One level of the tree of calls.
#include "debugger/overview/outline_of.h"

namespace reticle {
namespace {

constexpr size_t elementsOfArguments = 16;

void goToStartOfCall(Timeline& timeline) {
    const Symbols& symbols = timeline.program().symbols;
    const Handle<InlinedCall> call = timeline.site().call;
    if (!symbols[call].caller)
        timeline.seekStep(0);
    else if (timeline.backward([&] { return !symbols.isWithin(timeline.site().call, call); }))
        goToNextStep(timeline);
}

// From the first statement of a call.
CallTree callsWithin(Timeline& timeline, size_t limit) {
    const Symbols& symbols = timeline.program().symbols;
    const Handle<InlinedCall> own = timeline.site().call;
    CallTree tree{callEntered(timeline, elementsOfArguments)};
    Handle<InlinedCall> callee;
    CallMade* listed = nullptr;
    const auto resultOf = [&](Handle<InlinedCall> call) -> std::optional<Value> {
        const StopSite& site = timeline.site();
        if (site.returnedFrom != call || !site.result)
            return std::nullopt;
        return readSymbol(timeline, symbols[site.result], elementsOfArguments);
    };
    const auto hasReturned = [&] {
        const StopSite& site = timeline.site();
        if (site.isWithinStatement)
            return false;
        if (callee && !symbols.isWithin(site.call, callee)) {
            if (listed != nullptr)
                listed->result = resultOf(callee);
            callee = {};
            listed = nullptr;
        }
        if (!symbols.isWithin(site.call, own)) {
            tree.call.result = resultOf(own);
            return true;
        }
        if (!timeline.isAtStatement())
            return false;
        if (!callee && site.call != own) {
            for (callee = site.call; symbols[callee].caller != own;)
                callee = symbols[callee].caller;
            if (++tree.total <= limit || limit == 0)
                listed = &tree.calls.emplace_back(callEntered(timeline, elementsOfArguments));
        }
        ++tree.call.steps;
        if (listed != nullptr) {
            ++listed->steps;
            listed->makesCalls = listed->makesCalls || site.call != callee;
        }
        return false;
    };
    hasReturned();
    timeline.forward(hasReturned);
    tree.call.makesCalls = tree.total > 0;
    return tree;
}

} // namespace

CallTree Session::calls(uint64_t step, size_t limit) {
    CallTree tree;
    state_->stepper().excursion([&](Timeline& timeline) {
        goToStep(timeline, step);
        if (!isAtStep(timeline))
            goToStep(timeline, 0);
        if (!isAtStep(timeline))
            fail("no-such-frame", "this invocation runs no statement");
        goToStartOfCall(timeline);
        tree = callsWithin(timeline, limit);
    });
    return tree;
}

} // namespace reticle
