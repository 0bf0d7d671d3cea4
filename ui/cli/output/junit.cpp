#include "ui/cli/output/junit.h"

#include "base/escaping/printable.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle {
namespace {

// For an attribute or an element. XML has no way to write most control characters, nor U+FFFE and U+FFFF.
std::string escapedForXml(std::string_view raw) {
    const std::string text = printableLines(raw);
    std::string escaped;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text.compare(at, 3, "\xef\xbf\xbe") == 0 || text.compare(at, 3, "\xef\xbf\xbf") == 0) {
            escaped += "&#xfffd;";
            at += 2;
        } else if (std::string_view("<>&\"\n\t").find(text[at]) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(text[at]));
        } else {
            escaped += text[at];
        }
    }
    return escaped;
}

std::string junitCaseOf(const TimedOutcome& timed) {
    const std::string start =
        fmt::format(R"(    <testcase classname="reticle" name="{0}" file="{0}" time="{1:.3f}")",
                    escapedForXml(timed.file), timed.seconds);
    const char* element = "error";
    switch (timed.outcome.status) {
    case TestOutcome::Status::Pass: return start + "/>\n";
    case TestOutcome::Status::Fail: element = "failure"; break;
    case TestOutcome::Status::Unsupported: element = "skipped"; break;
    case TestOutcome::Status::Error: break;
    }
    return fmt::format("{0}>\n      <{1} message=\"{2}\">{2}</{1}>\n    </testcase>\n", start, element,
                       escapedForXml(timed.outcome.message));
}

} // namespace

std::string junitOf(const std::vector<TimedOutcome>& outcomes) {
    std::string cases;
    double seconds = 0;
    for (const TimedOutcome& timed : outcomes) {
        cases += junitCaseOf(timed);
        seconds += timed.seconds;
    }
    const auto count = [&](TestOutcome::Status status) {
        return std::ranges::count_if(
            outcomes, [&](const TimedOutcome& timed) { return timed.outcome.status == status; });
    };
    const std::string totals =
        fmt::format(R"(name="reticle" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")",
                    outcomes.size(), count(TestOutcome::Status::Fail), count(TestOutcome::Status::Error),
                    count(TestOutcome::Status::Unsupported), seconds);
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1} "
                       " </testsuite>\n</testsuites>\n",
                       totals, cases);
}

} // namespace reticle
