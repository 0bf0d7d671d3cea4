#include "debugger/triggers/hit_condition.h"

#include "base/error.h"

#include <algorithm>
#include <charconv>

namespace reticle {

HitCondition::HitCondition(const std::string& text) {
    if (text.empty())
        return;
    const size_t digits = std::min(text.find_first_of("0123456789"), text.size());
    std::string relation = text.substr(0, digits);
    std::erase(relation, ' ');
    uint64_t number = 0;
    const char* const end = text.data() + text.find_last_not_of(' ') + 1;
    const char* const start = std::min(text.data() + digits, end);
    const auto [parsed, problem] = std::from_chars(start, end, number);

    bool isValid = problem == std::errc() && parsed == end;
    if (relation.empty() || relation == "=" || relation == "==")
        first_ = last_ = number;
    else if (relation == ">=")
        first_ = std::max<uint64_t>(number, 1);
    else if (relation == ">")
        first_ = number + 1;
    else if (relation == "<=")
        last_ = number;
    else if (relation == "<")
        last_ = std::max<uint64_t>(number, 1) - 1;
    else if (relation == "%")
        every_ = number;
    else
        isValid = false;
    if (!isValid)
        fail("bad-arguments", "a hit count is N, >= N, > N, <= N, < N or % N, not '{}'", text);
    if (first_ == 0 || last_ == 0 || every_ == 0)
        fail("bad-arguments", "no hit fits '{}'; they count from 1", text);
}

void HitLog::advanceTo(uint64_t step) {
    frontier_ = std::max(frontier_, step);
}

void HitLog::append(uint64_t step) {
    frontier_ = step + 1;
    if (series_.empty()) {
        series_.push_back({step});
        return;
    }
    Series& last = series_.back();
    if (last.count == 1)
        last.stride = step - last.firstStep;
    if (step == last.firstStep + last.count * last.stride)
        ++last.count;
    else
        series_.push_back({step, last.firstHit + last.count});
}

uint64_t HitLog::numberOf(uint64_t step) {
    if (step >= frontier_)
        append(step);
    const Series& series = *std::prev(std::ranges::upper_bound(series_, step, {}, &Series::firstStep));
    return series.firstHit + (step - series.firstStep) / std::max<uint64_t>(series.stride, 1);
}

} // namespace reticle
