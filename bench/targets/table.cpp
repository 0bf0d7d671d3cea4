#include "bench/targets/table.h"

#include <fmt/format.h>

#include <cstdio>

namespace reticle::bench {
namespace {

std::string spelled(double amount) {
    return amount >= 100 ? fmt::format("{:.0f}", amount) : fmt::format("{:.3g}", amount);
}

std::string spelled(const Figure& figure) {
    return fmt::format("{} {}{}{}", spelled(figure.amount), figure.unit, figure.of.empty() ? "" : ", ",
                       figure.of);
}

} // namespace

Table::Table() {
    fmt::print(
        "| Work | Reticle | Beside | Result | Target | Holds |\n| --- | --- | --- | --- | --- | --- |\n");
}

void Table::atMost(const std::string& work, const Figure& ours, const Figure& theirs, double ratio) {
    const double found = ours.amount / theirs.amount;
    const auto times = [](double share) {
        return share < 0.1 ? "1/" + spelled(1 / share) : spelled(share) + "×";
    };
    print(work, ours, spelled(theirs), times(found), "≤ " + times(ratio), found <= ratio);
}

void Table::timesAsFast(const std::string& work, const Figure& ours, const Figure& theirs, double times) {
    const double found = theirs.amount / ours.amount;
    print(work, ours, spelled(theirs), spelled(found) + "× as fast", "≥ " + spelled(times) + "×",
          found >= times);
}

void Table::under(const std::string& work, const Figure& ours, double limit) {
    print(work, ours, "", "", "< " + spelled(Figure{limit, ours.unit}), ours.amount < limit);
}

void Table::unmeasured(const std::string& work, const std::string& reason) {
    allHold_ = false;
    fmt::print("| {} | Not measured: {} | | | | |\n", work, reason.substr(0, reason.find('\n')));
}

void Table::print(const std::string& work, const Figure& ours, const std::string& peer,
                  const std::string& result, const std::string& target, bool holds) {
    allHold_ &= holds;
    fmt::print("| {} | {} | {} | {} | {} | {} |\n", work, spelled(ours), peer, result, target,
               holds ? "Yes" : "**No**");
    std::fflush(stdout);
}

} // namespace reticle::bench
