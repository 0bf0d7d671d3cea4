// The findings that a user has asked not to be told of.
#pragma once

#include "debugger/findings.h"

namespace reticle {

class IgnoredFindings {
public:
    // Each rule is KIND, KIND@LINE, KIND@FILE or KIND@FILE:LINE. Fails with "bad-arguments".
    explicit IgnoredFindings(const std::vector<std::string>& rules);

    bool covers(Finding::Kind kind, const std::string& file, int line) const;

private:
    struct IgnoreRule {
        Finding::Kind kind = Finding::Kind::Nan;
        std::string file; // Empty for any,
        int line = 0;     // and 0 for any.
    };
    std::vector<IgnoreRule> rules_;
};

} // namespace reticle
