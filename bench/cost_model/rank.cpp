#include "base/text.h"
#include "bench/cost_model/experiments.h"
#include "debugger/profile/profile.h"
#include "debugger/session.h"

#include <filesystem>
#include <set>
#include <sstream>

namespace reticle {
namespace {

// The emulator runs fewer, which changes no line's share.
constexpr uint32_t timedKernelGroups = 16384;
constexpr uint32_t countedKernelGroups = 32;

double kernelTime(const std::string& path, const std::vector<std::string>& lines, size_t removed) {
    std::string text;
    for (size_t index = 0; index < lines.size(); ++index)
        text += (index + 1 == removed ? "" : lines[index]) + "\n";
    SessionOptions options{.source = {.groups = {{timedKernelGroups, 1, 1}}}};
    Session session(path, options);
    options.source.unsavedText[session.files().front().path] = text;
    session.reload(options.source);
    return session.profile({.runs = 9, .counts = false}).passes.at(0).time.value().median;
}

bool rankKernel(const std::filesystem::path& path) {
    std::vector<std::string> lines;
    std::istringstream text(readText(path).text);
    for (std::string line; std::getline(text, line);)
        lines.push_back(line);
    const ProfileReport report =
        Session(path, {.source = {.groups = {{countedKernelGroups, 1, 1}}}}).profile({.runs = 0});

    const double whole = kernelTime(path, lines, 0);
    std::pair<double, int> best{-1, 0};
    std::string savings;
    for (const SourceCost& cost : report.lines) {
        if (!lines.at(cost.line - 1).ends_with("// removable"))
            continue;
        const double saved = 1 - kernelTime(path, lines, cost.line) / whole;
        best = std::max(best, {saved, cost.line});
        savings += fmt::format("{}{}: {:.0f} / {:.0f}", savings.empty() ? "" : "; ", cost.line,
                               100 * totalOf(cost.shares), 100 * saved);
    }
    const SourceCost& first = report.lines.at(0);
    fmt::print("| `{}` | {:.2f} | {} ({}) | {} | {} |\n", path.stem().string(), whole, first.line,
               mainActivityOf(first.shares), best.second, savings);
    std::fflush(stdout);
    return first.line == best.second;
}

} // namespace

void rankLines(const std::string& folder) {
    const std::set<std::filesystem::path> kernels(std::filesystem::directory_iterator(folder + "/kernels"),
                                                  {});
    fmt::print("| Kernel | ms | Ranked first | Saves most | Line: estimated % / saved % |\n| --- | --- | --- "
               "| --- | --- |\n");
    size_t agreed = 0;
    for (const std::filesystem::path& path : kernels)
        agreed += rankKernel(path) ? 1 : 0;
    fmt::print("\nThe two agree in {} of {}.\n", agreed, kernels.size());
}

} // namespace reticle
