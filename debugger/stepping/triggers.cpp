#include "debugger/stepping/triggers.h"

namespace reticle {
namespace {

bool breaksAt(const Symbols& symbols, const Trigger& trigger, uint32_t index) {
    const StopSite& site = symbols.stops[index];
    if (site.returnedFrom)
        return false;
    if (trigger.function.empty())
        return site.place.line == trigger.shown.line && symbols.files[site.place.file] == trigger.shown.file;
    // A call's stops lie together, so its first follows one from outside it.
    return symbols[site.call].function == trigger.function &&
           (index == 0 || !symbols.isWithin(symbols.stops[index - 1].call, site.call));
}

std::unique_ptr<Expression> compileCondition(const Timeline& timeline, const Trigger& trigger,
                                             const StopSite& site) {
    return std::make_unique<Expression>(trigger.shown.condition, timeline,
                                        Scope{site.call, site.place, site.visible},
                                        Expression::Use::AsCondition);
}

// Null where its variables are out of scope in every frame.
std::unique_ptr<Expression> compileWatch(const Timeline& timeline, const Trigger& trigger) {
    for (const Scope& scope : timeline.now().hasLocals ? scopesAt(timeline.program().symbols, timeline.site())
                                                       : std::vector<Scope>(1)) {
        try {
            auto expression = std::make_unique<Expression>(trigger.shown.watched, timeline, scope);
            if (trigger.declarations.empty() || expression->declarations() == trigger.declarations)
                return expression;
        } catch (const Error&) {
            continue;
        }
    }
    return nullptr;
}

} // namespace

std::optional<Error> conditionError(const Timeline& timeline, const Trigger& trigger) {
    const Symbols& symbols = timeline.program().symbols;
    std::optional<Error> failure;
    for (uint32_t index = 0; index < symbols.stops.size() && !trigger.shown.condition.empty(); ++index) {
        if (!breaksAt(symbols, trigger, index))
            continue;
        try {
            compileCondition(timeline, trigger, symbols.stops[index]);
            return std::nullopt;
        } catch (const Error& error) {
            failure = error;
        }
    }
    return failure;
}

Triggers::Triggers(Timeline& timeline, const std::vector<Trigger>& triggers, Direction direction)
    : timeline_(timeline), triggers_(triggers), direction_(direction),
      bySite_(timeline.program().symbols.stops.size()), watched_(triggers.size()) {
    for (size_t index = 0; index < triggers.size(); ++index) {
        const std::optional<Error> error = conditionError(timeline, triggers[index]);
        conditionErrors_.emplace_back(error ? error->what() : "");
        if (!triggers[index].shown.watched.empty())
            if (const Armed armed{index, compileWatch(timeline, triggers[index])}; armed.expression)
                watched_[index] = watchedValue(armed);
    }
}

const std::vector<Triggers::Armed>& Triggers::armedHere() {
    std::optional<std::vector<Armed>>& armed = bySite_[timeline_.now().site.index];
    if (armed)
        return *armed;
    armed.emplace();
    for (size_t index = 0; index < triggers_.size(); ++index) {
        const Trigger& trigger = triggers_[index];
        if (!trigger.shown.watched.empty()) {
            if (std::unique_ptr<Expression> expression = compileWatch(timeline_, trigger))
                armed->push_back({index, std::move(expression)});
        } else if (breaksAt(timeline_.program().symbols, trigger, timeline_.now().site.index)) {
            try {
                const bool isConditional =
                    !trigger.shown.condition.empty() && conditionErrors_[index].empty();
                armed->push_back({index, isConditional
                                             ? compileCondition(timeline_, trigger, timeline_.site())
                                             : nullptr});
            } catch (const Error&) {
                // Such as `i == 3` on entry to the loop that declares i: it cannot hold here.
                continue;
            }
        }
    }
    return *armed;
}

std::optional<Value> Triggers::watchedValue(const Armed& armed) {
    try {
        return armed.expression->evaluate(timeline_, 0);
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<TriggerHit> Triggers::check() {
    if (triggers_.empty())
        return std::nullopt;
    for (const Armed& armed : armedHere()) {
        const Breakpoint& shown = triggers_[armed.trigger].shown;
        if (shown.watched.empty()) {
            const std::string& error = conditionErrors_[armed.trigger];
            if (!armed.expression || armed.expression->holds(timeline_) == true)
                return TriggerHit{.id = shown.id,
                                  .note = error.empty() ? "" : "its condition cannot be tested: " + error};
            continue;
        }
        std::optional<Value>& known = watched_[armed.trigger];
        const std::optional<Value> value = watchedValue(armed);
        if (value && known && !sameBits(*value, *known))
            return TriggerHit{shown.id, direction_ == Direction::Forward ? std::vector{*known, *value}
                                                                         : std::vector{*value, *known}};
        if (!known && direction_ == Direction::Forward)
            known = value;
    }
    return std::nullopt;
}

} // namespace reticle
