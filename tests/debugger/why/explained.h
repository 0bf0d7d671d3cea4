// An explanation in a form that a test can spell out.
#pragma once

#include "debugger/causes.h"

#include <gmock/gmock.h>

namespace reticle {

// Such as "x = 3", newest first.
inline std::vector<std::string> linksOf(const Explanation& explanation,
                                        std::optional<Cause::Kind> kind = {}) {
    std::vector<std::string> links;
    for (size_t index = 0; index < explanation.causes.size(); ++index) {
        const Cause& cause = explanation.causes[index];
        EXPECT_THAT(cause.causes, testing::Each(testing::Gt(index)));
        if (!kind || cause.kind == kind)
            links.push_back(cause.value.name + " = " + toString(cause.value));
    }
    return links;
}

inline std::vector<Cause> causesOfKind(const Explanation& explanation, Cause::Kind kind) {
    std::vector<Cause> causes = explanation.causes;
    std::erase_if(causes, [&](const Cause& cause) { return cause.kind != kind; });
    return causes;
}

} // namespace reticle
