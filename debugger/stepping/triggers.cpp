#include "debugger/stepping/triggers.h"

#include <algorithm>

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

// A function that starts with a loop comes back to its first stop without being called again.
bool hasJustEntered(const Timeline& timeline) {
    const Symbols& symbols = timeline.program().symbols;
    const Handle<StopSite> previous = timeline.now().previousSite;
    return !previous || !symbols.isWithin(symbols.stops[previous.index].call, timeline.site().call);
}

// Null where its variables are out of scope.
std::unique_ptr<Expression> compileWatchIn(const Timeline& timeline, const Trigger& trigger,
                                           const Scope& scope) {
    try {
        auto expression = std::make_unique<Expression>(trigger.shown.watched, timeline, scope);
        const bool isSame =
            trigger.declarations.empty() || expression->declarations() == trigger.declarations;
        return isSame ? std::move(expression) : nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

// The frames from the innermost outwards, and then the globals, which a local may hide in every frame.
std::vector<Scope> scopesToWatch(const Timeline& timeline) {
    std::vector<Scope> scopes;
    if (timeline.now().hasLocals && timeline.now().site)
        scopes = scopesAt(timeline.program().symbols, timeline.site());
    scopes.emplace_back();
    return scopes;
}

std::unique_ptr<Expression> compileWatch(const Timeline& timeline, const Trigger& trigger) {
    for (const Scope& scope : scopesToWatch(timeline))
        if (std::unique_ptr<Expression> expression = compileWatchIn(timeline, trigger, scope))
            return expression;
    return nullptr;
}

// Whether all that a watchpoint names exists at a stop, though an inner variable may hide it there.
bool watchedExistsAt(const Symbols& symbols, const Trigger& trigger, const StopSite& site) {
    const std::vector<Scope> scopes = scopesAt(symbols, site);
    return std::ranges::all_of(trigger.declarations, [&](uint32_t declaration) {
        const auto isIt = [&](Handle<Symbol> symbol) { return symbols[symbol].declaration == declaration; };
        for (const Scope& scope : scopes)
            for (Handle<Symbol> local = scope.newest; local; local = symbols[local].previous)
                if (isIt(local))
                    return true;
        return std::ranges::any_of(symbols.globals, isIt);
    });
}

// Whether a statement declares the watched variable, or calls the function whose parameter it is.
bool createsWatched(const Symbols& symbols, const Trigger& trigger, uint32_t index) {
    const StopSite& site = symbols.stops[index];
    if (site.returnedFrom || watchedExistsAt(symbols, trigger, site))
        return false;
    for (size_t later = index + 1; later < symbols.stops.size(); ++later) {
        const StopSite& next = symbols.stops[later];
        if (next.isWithinStatement || !symbols.isWithin(next.call, site.call))
            break;
        if (next.call == site.call && !next.returnedFrom)
            return watchedExistsAt(symbols, trigger, next);
        const bool entersCall = symbols[next.call].caller == site.call &&
                                !symbols.isWithin(symbols.stops[later - 1].call, next.call);
        if (entersCall && watchedExistsAt(symbols, trigger, next))
            return true;
    }
    return false;
}

Value beforeFirstAssignment(Value value) {
    value.state = Value::State::Uninitialized;
    value.scalar = {};
    for (Value& part : value.parts)
        part = beforeFirstAssignment(std::move(part));
    return value;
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

void rebindWatch(Trigger& trigger, const Timeline& old, const Timeline& timeline) {
    const Trigger before = trigger;
    trigger.declarations.clear();
    const std::vector<Scope> was = scopesToWatch(old);
    const std::vector<Scope> now = scopesToWatch(timeline);
    for (size_t frame = 0; frame < was.size() && was.size() == now.size(); ++frame) {
        if (before.declarations.empty() || !compileWatchIn(old, before, was[frame]))
            continue;
        if (const std::unique_ptr<Expression> expression = compileWatchIn(timeline, trigger, now[frame]))
            trigger.declarations = expression->declarations();
        return;
    }
}

Triggers::Triggers(Timeline& timeline, const std::vector<Trigger>& triggers, Direction direction,
                   HitLogs& hitLogs)
    : timeline_(timeline), triggers_(triggers), direction_(direction),
      bySite_(timeline.program().symbols.stops.size()), watched_(triggers.size()),
      start_(timeline.now().number) {
    for (size_t index = 0; index < triggers.size(); ++index) {
        const std::optional<Error> error = conditionError(timeline, triggers[index]);
        conditionErrors_.emplace_back(error ? error->what() : "");
        if (!triggers[index].shown.watched.empty())
            if (const Armed armed{index, compileWatch(timeline, triggers[index])}; armed.expression)
                watched_[index] = watchedValue(armed);
        if (const Breakpoint& shown = triggers[index].shown; !shown.hits.empty())
            hitCounts_.emplace(index, HitCount{HitCondition(shown.hits), &hitLogs[shown.id]});
    }
    countEarlierHits();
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
            else if (direction_ == Direction::Backward &&
                     createsWatched(timeline_.program().symbols, trigger, timeline_.now().site.index))
                armed->push_back({index, nullptr});
        } else if (breaksAt(timeline_.program().symbols, trigger, timeline_.now().site.index)) {
            try {
                const bool isConditional =
                    !trigger.shown.condition.empty() && conditionErrors_[index].empty();
                armed->push_back({index, isConditional
                                             ? compileCondition(timeline_, trigger, timeline_.site())
                                             : nullptr});
                if (!trigger.shown.message.empty())
                    armed->back().message.emplace(trigger.shown.message, timeline_);
            } catch (const Error&) {
                // Such as `i == 3` on entry to the loop that declares i: it cannot hold here.
                continue;
            }
        }
    }
    return *armed;
}

// A watchpoint is armed with no expression at the statement that creates its variable.
std::optional<Value> Triggers::watchedValue(const Armed& armed) {
    if (!armed.expression) {
        const std::optional<Value>& known = watched_[armed.trigger];
        return known ? std::optional(beforeFirstAssignment(*known)) : std::nullopt;
    }
    try {
        return armed.expression->evaluate(timeline_, 0);
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<Value> Triggers::watchedValueHere(size_t trigger) {
    if (!timeline_.isAtStatement())
        return std::nullopt;
    const std::vector<Armed>& armed = armedHere();
    const auto found = std::ranges::find(armed, trigger, &Armed::trigger);
    return found == armed.end() ? std::nullopt : watchedValue(*found);
}

void Triggers::recallWatches() {
    const uint64_t start = timeline_.now().number;
    for (size_t index = 0; index < triggers_.size(); ++index) {
        if (triggers_[index].shown.watched.empty() || watched_[index])
            continue;
        if (timeline_.backward([&] { return watchedValueHere(index).has_value(); })) {
            watched_[index] = watchedValueHere(index);
            // If it is being created anew, the old value is not the one that its declaration gives it.
            if (direction_ == Direction::Backward)
                replayUntil(start, [&] {
                    if (const std::optional<Value> value = watchedValueHere(index))
                        watched_[index] = value;
                });
        }
        timeline_.seekMoment(start);
    }
}

std::optional<TriggerHit> Triggers::checkWatch(const Armed& armed) {
    std::optional<Value>& known = watched_[armed.trigger];
    const std::optional<Value> value = watchedValue(armed);
    if (value && !known && direction_ == Direction::Forward) {
        const Symbols& symbols = timeline_.program().symbols;
        const Handle<StopSite> previous = timeline_.now().previousSite;
        if (previous && !watchedExistsAt(symbols, triggers_[armed.trigger], symbols.stops[previous.index]))
            known = beforeFirstAssignment(*value);
    }
    if (value && known && !sameBits(*value, *known))
        return TriggerHit{triggers_[armed.trigger].shown.id, direction_ == Direction::Forward
                                                                 ? std::vector{*known, *value}
                                                                 : std::vector{*value, *known}};
    if (!known && direction_ == Direction::Forward)
        known = value;
    return std::nullopt;
}

bool Triggers::isHit(const Armed& armed) {
    if (!triggers_[armed.trigger].function.empty() && !hasJustEntered(timeline_))
        return false;
    if (armed.expression && armed.expression->holds(timeline_) != true)
        return false;
    const auto count = hitCounts_.find(armed.trigger);
    return count == hitCounts_.end() ||
           count->second.condition.accepts(count->second.log->numberOf(timeline_.step()));
}

// The first trigger ends the motion, but each must count its hit and print its message.
std::optional<TriggerHit> Triggers::checkAtEnd() {
    for (size_t index = 0; index < triggers_.size(); ++index) {
        const Armed armed{index, watched_[index] ? compileWatch(timeline_, triggers_[index]) : nullptr};
        if (std::optional<TriggerHit> hit = armed.expression ? checkWatch(armed) : std::nullopt) {
            hit->note = "that was the last statement; the invocation has ended";
            return hit;
        }
    }
    return std::nullopt;
}

std::optional<TriggerHit> Triggers::check() {
    if (triggers_.empty())
        return std::nullopt;
    std::optional<TriggerHit> first;
    for (const Armed& armed : armedHere()) {
        const Breakpoint& shown = triggers_[armed.trigger].shown;
        if (!shown.watched.empty()) {
            if (!first)
                first = checkWatch(armed);
        } else if (!isHit(armed)) {
            continue;
        } else if (armed.message) {
            if (direction_ == Direction::Forward)
                print(armed);
        } else if (!first) {
            const std::string& error = conditionErrors_[armed.trigger];
            first = {.id = shown.id, .note = error.empty() ? "" : "its condition cannot be tested: " + error};
        }
    }
    noteStepCounted();
    return first;
}

} // namespace reticle
