// Causes while they are being gathered: nearest to the question first, and not yet in the order of time.
#pragma once

#include "debugger/why/invocation_trace.h"

#include <set>
#include <tuple>

namespace reticle {

struct CauseDraft {
    // Greater is newer: an event of the traced run, or else a command before it.
    struct Age {
        bool isInRun = false;
        size_t number = 0;
        int part = 0;

        bool operator<(const Age& other) const {
            return std::tie(isInRun, number, part) < std::tie(other.isInRun, other.number, other.part);
        }
    };

    Cause cause;
    Age age;
    size_t rank = 0; // The limit keeps the lowest. What a read leads to has the read's.
    std::set<size_t> causes;
    std::vector<StoredElement> reads; // What it took from earlier commands.
};

struct CauseDrafts {
    std::vector<CauseDraft> all; // The first is the expression itself.
    bool isCut = false;
    std::vector<std::string> notices;
};

// The links within the traced run. Those that carry a NaN or an infinity come first, and branches last.
CauseDrafts causesInRun(const InvocationTrace& trace, const Value& value, size_t limit,
                        const Progress& progress);

// Adds the commands and invocations that wrote what was read.
void addEarlierWrites(TraceLauncher& launcher, size_t command, CauseDrafts& drafts);

} // namespace reticle
