#include "ui/cli/background/endings.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace reticle {
namespace {

template <class Number>
std::optional<Number> numberInField(const std::string& field,
                                    Number most = std::numeric_limits<Number>::max()) {
    Number number{};
    const auto [end, problem] = std::from_chars(field.data(), field.data() + field.size(), number);
    const bool isNumber = problem == std::errc() && end == field.data() + field.size();
    return isNumber && number >= Number{} && number <= most ? std::optional(number) : std::nullopt;
}

} // namespace

MessageFields fieldsOf(const RunEnding& ending) {
    return {ending.failed ? "1" : "0", std::to_string(static_cast<int>(ending.outcome)), ending.repeatable,
            ending.prompt};
}

MessageFields fieldsOf(const Completions& completions) {
    MessageFields fields = completions.candidates;
    fields.push_back(std::to_string(completions.typed));
    return fields;
}

MessageFields fieldsOf(const SessionDescription& description) {
    return {description.source,
            description.path,
            description.pick,
            description.isBusy ? "busy" : "idle",
            fmt::to_string(description.idleSeconds),
            fmt::to_string(description.timeoutSeconds)};
}

std::optional<RunEnding> runEndingIn(const MessageFields& fields) {
    using Outcome = CommandRunner::Outcome;
    const std::optional<int> outcome =
        fields.size() < 4 ? std::nullopt : numberInField(fields[1], static_cast<int>(Outcome::Quit));
    if (!outcome)
        return std::nullopt;
    return RunEnding{exitStatusIn(fields) != 0, static_cast<Outcome>(*outcome), fields[2], fields[3]};
}

std::optional<Completions> completionsIn(const MessageFields& fields) {
    const std::optional<size_t> typed = fields.empty() ? std::nullopt : numberInField<size_t>(fields.back());
    const auto isTooShort = [&](const std::string& candidate) { return candidate.size() < *typed; };
    if (!typed || std::any_of(fields.begin(), fields.end() - 1, isTooShort))
        return std::nullopt;
    return Completions{*typed, {fields.begin(), fields.end() - 1}};
}

std::optional<SessionDescription> descriptionIn(const MessageFields& fields) {
    if (fields.size() < 6)
        return std::nullopt;
    const std::optional<double> idle = numberInField<double>(fields[4]);
    const std::optional<double> timeout = numberInField<double>(fields[5]);
    if (!idle || !timeout)
        return std::nullopt;
    return SessionDescription{fields[0], fields[1], fields[2], fields[3] != "idle", *idle, *timeout};
}

} // namespace reticle
