// Profiles a shader that a test has written.
#pragma once

#include "debugger/profile/profile.h"
#include "debugger/session.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace reticle {

// In the emulator alone. The text's first line is line 1.
inline ProfileReport countedProfile(const std::string& name, const std::string& text,
                                    SessionOptions options = {}) {
    const Scratch scratch;
    options.backend = Backend::Emulator;
    return Session(scratch.write(name, text), options).profile({.runs = 0});
}

// All zeros if the line never ran.
inline SourceCost costOfLine(const ProfileReport& report, int line) {
    const auto found = std::ranges::find(report.lines, line, &SourceCost::line);
    return found != report.lines.end() ? *found : SourceCost{};
}

inline std::optional<double> counterOf(const WorkProfile& work, const std::string& name,
                                       Counter::Basis basis = Counter::Basis::Counted) {
    for (const Counter& counter : work.counters)
        if (counter.name == name && counter.basis == basis)
            return counter.value;
    return std::nullopt;
}

} // namespace reticle
