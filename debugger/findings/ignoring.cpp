#include "debugger/findings/ignoring.h"

#include "base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

namespace reticle {
namespace {

constexpr std::array kindNames{
    "domain",        "nan",  "infinity",          "division-by-zero",     "overflow", "out-of-bounds",
    "uninitialized", "race", "divergent-barrier", "divergent-derivative", "assert",   "step-limit"};
static_assert(kindNames.size() == static_cast<size_t>(Finding::Kind::StepLimit) + 1);

// Either may have more of its folders than the other.
bool nameSameFile(const std::string& first, const std::string& second) {
    const auto tail = [](const std::string& name) {
        return "/" + std::filesystem::path(name).lexically_normal().string();
    };
    return tail(first).ends_with(tail(second)) || tail(second).ends_with(tail(first));
}

} // namespace

const char* toString(Finding::Kind kind) {
    return kindNames.at(static_cast<size_t>(kind));
}

IgnoredFindings::IgnoredFindings(const std::vector<std::string>& rules) {
    for (const std::string& text : rules) {
        const size_t at = text.find('@');
        const auto* const kind = std::ranges::find(kindNames, text.substr(0, at));
        if (kind == kindNames.end())
            fail("bad-arguments", "'{}' is not a kind of finding; they are {}", text.substr(0, at),
                 fmt::join(kindNames, ", "));
        IgnoreRule& rule =
            rules_.emplace_back(IgnoreRule{static_cast<Finding::Kind>(kind - kindNames.begin())});
        if (at == std::string::npos)
            continue;
        rule.file = text.substr(at + 1);
        const size_t colon = rule.file.rfind(':');
        if (colon == std::string::npos && rule.file.find_first_not_of("0123456789") != std::string::npos)
            continue;
        const std::string line = rule.file.substr(colon + 1);
        const auto [end, problem] = std::from_chars(line.data(), line.data() + line.size(), rule.line);
        if (problem != std::errc() || end != line.data() + line.size() || rule.line < 1)
            fail("bad-arguments", "--ignore takes KIND or KIND@FILE:LINE, not '{}'", text);
        rule.file.resize(colon == std::string::npos ? 0 : colon);
    }
}

bool IgnoredFindings::covers(Finding::Kind kind, const std::string& file, int line) const {
    return std::ranges::any_of(rules_, [&](const IgnoreRule& rule) {
        return rule.kind == kind && (rule.line == 0 || rule.line == line) &&
               (rule.file.empty() || nameSameFile(rule.file, file));
    });
}

} // namespace reticle
