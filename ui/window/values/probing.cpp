#include "ui/window/values/probing.h"

#include "ui/window/model/value_text.h"

namespace reticle::window {
namespace {

constexpr size_t mostPlottedPasses = 400;

// "tile[3]" is "tile[7]" in another pass or thread.
std::string withoutIndexes(const std::string& name) {
    std::string bare;
    bool isInside = false;
    for (const char letter : name) {
        isInside = letter == '[' || (isInside && letter != ']');
        if (!isInside || letter < '0' || letter > '9')
            bare += letter;
    }
    return bare;
}

} // namespace

std::optional<ProbeKey> locate(const Scene& scene, const RunView& run, const ValueSubject& subject) {
    const LineRun* line = run.lineAt(subject.file, subject.line);
    const Inspection* now = scene.snapshot().inspection.get();
    if (line == nullptr || !line->step || now == nullptr)
        return std::nullopt;
    ProbeKey key{run.target, subject.expression, *line->step, subject.before};
    if (subject.before) {
        // A line may hold several statements.
        const bool isAtStop = !now->frames.empty() && now->stop.place.file == subject.file &&
                              now->stop.place.line == subject.line && !now->stop.result;
        key.step = isAtStop ? run.values.step : key.step;
        return key;
    }
    for (const ProducedValue& produced : line->values) {
        if (withoutIndexes(produced.value.name) == withoutIndexes(subject.expression))
            key = {run.target, produced.value.name, produced.step};
        if (produced.value.name == subject.expression)
            break;
    }
    return key;
}

const ProbeErrand::Reply* askProbe(Scene& scene, ProbeErrand& errand, const ProbeKey& key) {
    return errand.ask(scene.workspace, "Evaluating", key, [key](Observer& observer) {
        return observer.session().probe({.expression = key.expression,
                                         .step = key.step,
                                         .before = key.before,
                                         .mostPasses = mostPlottedPasses});
    });
}

std::string spelledOut(const RunView& run, const std::string& expression, const Probe& probe) {
    constexpr std::string_view keyword = "return";
    if (expression != keyword)
        return expression;
    const std::string statement = run.statementAt(probe.file, probe.line);
    const size_t start = statement.find(keyword);
    return start == std::string::npos ? expression : statement.substr(start + keyword.size());
}

ImageRequest imageRequestFor(const RunView& run, const std::string& expression, const Probe& probe) {
    const std::string spelled = spelledOut(run, expression, probe);
    return {.expression = spelled,
            .line = fmt::format("{}:{}", probe.file, probe.line),
            .hit = probe.hit,
            .afterLine = probe.isAssigned && spelled == expression};
}

std::string whenText(const Probe& probe) {
    std::string text = fmt::format("{} line {}", probe.isAssigned ? "from" : "at", probe.line);
    if (probe.loop && probe.loop->pass <= probe.loop->passes)
        text += fmt::format(", pass {} of {}", probe.loop->pass, probe.loop->passes);
    return text;
}

} // namespace reticle::window
