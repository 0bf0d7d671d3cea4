// Every call is inlined, so once a pass is chosen for each loop, each stop runs once at most. Those runs are
// a cut through the whole run. Of a function's calls in the cut, one is then chosen.
#include "debugger/overview/outline.h"
#include "debugger/overview/outline_of.h"

#include <algorithm>
#include <queue>
#include <sstream>

namespace reticle {
namespace {

struct StatementInCut {
    uint64_t step = 0;
    std::vector<Value> values;
    bool opensPass = false;
};

struct CallInCut {
    CallMade call;
    SourceLine first; // It tells overloads apart.
    uint64_t lastStep = 0;
};

class CutThroughRun {
public:
    CutThroughRun(Timeline& timeline, RunOutline& outline, uint64_t focus, size_t limit)
        : timeline_(timeline), program_(timeline.program()), outline_(outline), focus_(focus), limit_(limit) {
        goToStep(timeline, 0);
        walk({}, outline.steps);
    }

    // From the entry function down, each function gets its nearest call among those that a chosen call makes.
    std::set<uint32_t> chooseCalls() const {
        using Candidate = std::pair<uint64_t, uint32_t>;
        std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
        std::multimap<uint32_t, uint32_t> callees;
        for (const auto& [index, call] : calls)
            if (const Handle<InlinedCall> caller = program_.symbols.calls[index].caller;
                caller && calls.contains(caller.index))
                callees.emplace(caller.index, index);
            else
                candidates.emplace(distanceTo(call), index);
        std::set<uint32_t> chosen;
        std::set<std::tuple<std::string, uint32_t, int>> functions;
        while (!candidates.empty()) {
            const uint32_t index = candidates.top().second;
            candidates.pop();
            const CallInCut& call = calls.at(index);
            if (!functions.emplace(call.call.function, call.first.file, call.first.line).second)
                continue;
            chosen.insert(index);
            for (auto [callee, end] = callees.equal_range(index); callee != end; ++callee)
                candidates.emplace(distanceTo(calls.at(callee->second)), callee->second);
        }
        return chosen;
    }

    std::map<uint32_t, StatementInCut> statements; // By site.
    std::map<uint32_t, CallInCut> calls;
    std::vector<ShownLoop> loops;

private:
    // Of two that are as near, the one still to come wins: the current statement makes it.
    uint64_t distanceTo(const CallInCut& call) const {
        if (focus_ < call.call.step)
            return 2 * (call.call.step - focus_) - 1;
        return 2 * (focus_ - std::min(focus_, call.lastStep));
    }

    void walk(Handle<Loop> outer, uint64_t end) {
        while (isAtStep(timeline_) && timeline_.step() < end) {
            noteCall();
            if (const Handle<Loop> loop = loopWithin(program_, outer, timeline_.site())) {
                walkLoop(loop);
                continue;
            }
            const Handle<StopSite> site = timeline_.now().site;
            const LoopForm form = outer ? outline_.forms[outer.index] : LoopForm();
            statements[site.index] = {timeline_.step(), {}, form.headComesLast && form.head == site};
            open_[timeline_.site().call.index] = site.index;
            runStatement();
        }
    }

    void walkLoop(Handle<Loop> loop) {
        const LoopRun run = outline_.measure(timeline_, loop);
        const ShownLoop shown = outline_.passNear(timeline_, run, focus_);
        loops.push_back(shown);
        goToStep(timeline_, shown.begin);
        walk(loop, shown.end);
        if (shown.end == run.end)
            return;
        // If the loop returns from its function, the caller's statement assigns in the loop's last step.
        std::erase_if(open_, [&](const auto& entry) {
            return loopHolds(program_, loop, program_.symbols.stops[entry.second]);
        });
        goToStep(timeline_, run.end - 1);
        runStatement();
    }

    void noteCall() {
        const StopSite& site = timeline_.site();
        if (!calls.contains(site.call.index))
            calls[site.call.index] = {callEntered(timeline_, limit_), site.place};
        for (Handle<InlinedCall> call = site.call; call; call = program_.symbols[call].caller)
            if (const auto found = calls.find(call.index); found != calls.end())
                found->second.lastStep = timeline_.step();
    }

    void runStatement() {
        // A loop with no stop in it can assign any number of times in one step.
        constexpr size_t mostValues = 64;
        goToNextStep(timeline_, [&](const Op& op) {
            const auto site = open_.find(program_.symbols.products[op.operation.immediate].call.index);
            if (site != open_.end() && statements[site->second].values.size() < mostValues)
                statements[site->second].values.push_back(assignedValue(timeline_, op, limit_));
        });
    }

    Timeline& timeline_;
    const Program& program_;
    RunOutline& outline_;
    uint64_t focus_;
    size_t limit_;
    std::map<uint32_t, uint32_t> open_; // By call: the site of its statement that is running.
};

using LinesByPlace = std::map<std::pair<uint32_t, int>, LineRun>;

// With those of functions that are never called, which the program has lost.
LinesByPlace linesWithCode(const Symbols& symbols, const RunOutline& outline, const CodeMap& code) {
    LinesByPlace lines;
    std::set<uint32_t> files;
    const auto lineAt = [&](uint32_t file, int line) -> LineRun& {
        return lines.try_emplace({file, line}, LineRun{symbols.files[file], line, line}).first->second;
    };
    for (size_t index = 0; index < symbols.stops.size(); ++index) {
        const StopSite& site = symbols.stops[index];
        if (site.isWithinStatement || site.returnedFrom)
            continue;
        files.insert(site.place.file);
        LineRun& line = lineAt(site.place.file, site.place.line);
        line.function = symbols[site.call].function;
        if (const SiteHits& hits = outline.hits[index]; hits.count > 0) {
            line.firstStep = line.hits == 0 ? hits.firstStep : std::min(line.firstStep, hits.firstStep);
            line.hits += hits.count;
        }
    }
    for (const uint32_t file : files) {
        int line = 1;
        while (const std::optional<int> start = code.nearestLine(symbols.files[file], line)) {
            line = std::max(line, *start);
            lineAt(file, *start).lastLine = line;
            if (line++ == INT32_MAX - 1)
                break;
        }
    }
    return lines;
}

void addStatement(LineRun& line, StatementInCut statement) {
    if (!line.step || statement.opensPass)
        line.step = statement.step;
    for (Value& value : statement.values) {
        // The counter's first value belongs to the first pass.
        if (statement.opensPass)
            std::erase_if(line.values,
                          [&](const ProducedValue& old) { return old.value.name == value.name; });
        line.values.push_back({statement.step, std::move(value)});
    }
}

// Debug info does not always give it, so it is the nearest line above the first statement with "NAME(".
int lineOfHeading(const std::vector<std::string>& text, const std::string& function, int firstStatement) {
    constexpr int reach = 40;
    for (int line = std::min<int>(firstStatement, text.size()); line > std::max(firstStatement - reach, 0);
         --line) {
        const std::string code = " " + text[line - 1].substr(0, text[line - 1].find("//"));
        const size_t name = code.find(" " + function);
        const size_t next =
            name == std::string::npos ? name : code.find_first_not_of(' ', name + function.size() + 1);
        if (next != std::string::npos && code[next] == '(')
            return line;
    }
    return 0;
}

void findHeadings(std::vector<ShownCall>& calls, const std::vector<SourceFile>& files) {
    std::map<std::string, std::vector<std::string>> texts;
    for (const SourceFile& file : files) {
        if (std::ranges::count(calls, file.name, &ShownCall::file) == 0)
            continue;
        std::istringstream stream(file.text);
        for (std::string line; std::getline(stream, line);)
            texts[file.name].push_back(std::move(line));
    }
    for (ShownCall& shown : calls)
        shown.line = lineOfHeading(texts[shown.file], shown.call.function, shown.firstLine);
}

LineValues valuesOfCut(CutThroughRun cut, const Symbols& symbols, const RunOutline& outline,
                       const CodeMap& code) {
    LineValues values{.steps = outline.steps, .samples = outline.samples, .note = outline.note};
    const std::set<uint32_t> chosen = cut.chooseCalls();
    for (const uint32_t index : chosen) {
        CallInCut& call = cut.calls.at(index);
        values.calls.push_back({symbols.files[call.first.file], 0, call.first.line, std::move(call.call)});
    }
    for (const ShownLoop& loop : cut.loops)
        if (loop.passes > 0 && chosen.contains(outline.forms[loop.id].call.index))
            values.loops.push_back(loop);

    std::map<uint64_t, uint32_t> inOrder;
    for (const auto& [site, statement] : cut.statements)
        if (chosen.contains(symbols.stops[site].call.index))
            inOrder.emplace(statement.step, site);
    LinesByPlace lines = linesWithCode(symbols, outline, code);
    for (const auto& [step, site] : inOrder) {
        const SourceLine& place = symbols.stops[site].place;
        addStatement(lines.at({place.file, place.line}), std::move(cut.statements.at(site)));
    }
    for (auto& [place, line] : lines)
        values.lines.push_back(std::move(line));
    return values;
}

} // namespace

LineValues Session::lineValues(const LineValuesRequest& request) {
    Stepper& stepper = state_->stepper();
    const uint64_t step = request.step.value_or(stepper.timeline().step());
    const CodeMap& code = state_->codeMap();
    LineValues values;
    stepper.excursion([&](Timeline& timeline) {
        RunOutline& outline = outlineOf(*state_->picked, timeline);
        // At the step limit, the stop is in a loop that never ended.
        const bool isCutShort = !outline.note.empty() && outline.steps > 0;
        const uint64_t focus = std::min(step, outline.steps - (isCutShort ? 1 : 0));
        values = valuesOfCut(CutThroughRun(timeline, outline, focus, request.limit),
                             timeline.program().symbols, outline, code);
        values.step = focus;
    });
    findHeadings(values.calls, state_->files());
    return values;
}

} // namespace reticle
