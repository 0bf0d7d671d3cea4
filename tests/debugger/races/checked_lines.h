// Checks a shader that says in its comments which lines are at fault.
#pragma once

#include "debugger/findings.h"
#include "debugger/session.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

namespace reticle {

struct LineCheck {
    uint32_t groups = 1;
    bool strict = false;
    uint32_t threads = 0;
    std::string file = "test.comp";
};

inline std::vector<Finding> findingsInText(const std::string& text, Finding::Kind kind,
                                           const LineCheck& how = {}) {
    const Scratch scratch;
    SessionOptions options{.backend = Backend::Emulator, .threads = how.threads, .subgroupSize = 32};
    if (how.file.ends_with(".comp"))
        options.source.groups = {how.groups, 1, 1};
    else if (!how.file.ends_with(".amber"))
        options.source.size = {16, 16};
    const CheckReport report = Session(scratch.write(how.file, text), options).check({.strict = how.strict});
    EXPECT_THAT(report.skipped, testing::IsEmpty());
    std::vector<Finding> findings = report.findings;
    std::erase_if(findings, [&](const Finding& finding) { return finding.kind != kind; });
    return findings;
}

inline std::set<int> linesSaying(const std::string& text, const std::string& words) {
    std::set<int> marked;
    std::istringstream lines(text);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number)
        if (line.find(words) != std::string::npos)
            marked.insert(number);
    return marked;
}

// The findings of that kind name exactly the lines that say "// here", as their own or as the other.
inline std::vector<Finding> expectMarkedLines(const std::string& text, Finding::Kind kind,
                                              const LineCheck& how = {}) {
    std::vector<Finding> findings = findingsInText(text, kind, how);
    std::set<int> named;
    std::string messages;
    for (const Finding& finding : findings) {
        named.insert(finding.place.line);
        if (finding.other)
            named.insert(finding.other->line);
        messages += finding.message + "\n";
    }
    EXPECT_EQ(named, linesSaying(text, "// here")) << messages << text;
    return findings;
}

} // namespace reticle
