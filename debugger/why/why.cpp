// The picked invocation is run again, traced, up to its stop. The session's own run stays where it is.
#include "debugger/invocation_name.h"
#include "debugger/session/pick_target.h"
#include "debugger/why/cause_drafts.h"
#include "debugger/why/origin.h"
#include "debugger/writers/history_source.h"

#include <algorithm>
#include <numeric>

namespace reticle {
namespace {

const char* lackOfCauses(const Value& value, bool readsResource) {
    if (readsResource)
        return "it is an input: nothing in the frame has written it yet";
    if (value.state == Value::State::Known)
        return "no statement has assigned it: it is an input or a constant";
    return value.state == Value::State::OptimizedOut ? "it was optimized out here"
                                                     : "nothing has assigned it yet";
}

// Keeps the nearest, and puts them in the order of time.
void fillExplanation(CauseDrafts drafts, size_t limit, Explanation& explanation) {
    std::vector<size_t> kept(drafts.all.size() - 1);
    std::iota(kept.begin(), kept.end(), 1);
    std::ranges::stable_sort(kept, {}, [&](size_t draft) { return drafts.all[draft].rank; });
    explanation.isCut = drafts.isCut || (limit != 0 && kept.size() > limit);
    kept.resize(limit == 0 ? kept.size() : std::min(kept.size(), limit));
    std::ranges::stable_sort(kept, [&](size_t a, size_t b) { return drafts.all[b].age < drafts.all[a].age; });

    std::vector<std::optional<size_t>> indexOf(drafts.all.size());
    for (size_t index = 0; index < kept.size(); ++index)
        indexOf[kept[index]] = index;
    const auto causesOf = [&](const CauseDraft& draft) {
        std::vector<size_t> indexes;
        for (const size_t cause : draft.causes)
            if (indexOf[cause])
                indexes.push_back(*indexOf[cause]);
        std::ranges::sort(indexes);
        return indexes;
    };
    explanation.direct = causesOf(drafts.all.front());
    for (const size_t draft : kept)
        explanation.causes.emplace_back(std::move(drafts.all[draft].cause)).causes =
            causesOf(drafts.all[draft]);
    explanation.notices = std::move(drafts.notices);
    if (kept.empty() && !explanation.isCut)
        explanation.notices.emplace_back(lackOfCauses(explanation.value, !drafts.all.front().reads.empty()));
}

// A variable that was never assigned is no link, so the first link that is computed from it says so.
void noteUninitializedReads(std::vector<Cause>& causes) {
    const auto isUnset = [&](size_t index) {
        return causes[index].value.state == Value::State::Uninitialized;
    };
    for (size_t index = 0; index < causes.size(); ++index)
        if (Cause& cause = causes[index];
            isUnset(index) && cause.note.empty() && std::ranges::none_of(cause.causes, isUnset))
            cause.note = "it reads something that has no value";
}

void nameOtherInvocations(const InvocationStep& own, std::vector<Cause>& causes) {
    for (Cause& cause : causes)
        if (cause.kind != Cause::Kind::Write && cause.moment && cause.moment->id != own.id)
            cause.note = fmt::format("in {}{}{}", invocationName(*cause.moment),
                                     cause.note.empty() ? "" : ", ", cause.note);
}

} // namespace

Explanation Session::why(const std::string& expression, size_t limit) {
    State& state = *state_;
    state.prepareFor(expression);
    Explanation explanation{state.stepper().evaluate(expression, limit)};

    const Timeline& timeline = state.stepper().timeline();
    const Moment& now = timeline.now();
    const PickRequest& request = state.picked->request;
    const HistorySource source = historySourceOf(state);
    const PickTarget target = targetOfPick(state.frame(), *state.tree->resolve({}, "/" + request.path).node,
                                           request, state.replayer, source.backend, state.progress);
    TraceLauncher launcher(source);
    const InvocationTrace trace(
        launcher,
        {target.command, target.pick, timeline.launch().picked, timeline.program().symbols.stepsInstructions},
        {now.number, expression,
         now.hasLocals && now.site ? std::optional(state.stepper().selectedFrame()) : std::nullopt});

    CauseDrafts drafts = causesInRun(trace, explanation.value, limit, state.progress);
    addEarlierWrites(launcher, target.command, drafts);
    fillExplanation(std::move(drafts), limit, explanation);
    explanation.asked = *trace.placeOf(timeline.launch().picked, {timeline.step()}).moment;
    if (!explanation.isCut)
        noteUninitializedReads(explanation.causes);
    nameOtherInvocations(explanation.asked, explanation.causes);
    explanation.origin = originOfExpression(launcher, trace);
    return explanation;
}

} // namespace reticle
