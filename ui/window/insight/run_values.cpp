#include "ui/window/insight/run_values.h"

#include "debugger/stepping/line_map.h"

#include <algorithm>

namespace reticle::window {
namespace {

// A shorter run is read at once, so that its values keep up with a drag.
constexpr uint64_t stepsOfLongRun = 100'000;

const SourceFile* fileOfSource(const SourceView& source, const std::string& name) {
    const auto found = std::ranges::find(source.files, name, &SourceFile::name);
    return found == source.files.end() ? nullptr : &*found;
}

// An edit that changes no value, such as saving or a comment, keeps the last one's marks.
void markChangedValues(RunView& now, const RunView& before) {
    const LineMap moved(now.source->files, before.source->files);
    std::set<const ProducedValue*> kept;
    for (const LineRun& line : now.values.lines) {
        const LineRun* old = before.lineAt(line.file, moved(line.file, line.line));
        for (size_t i = 0; i < line.values.size(); ++i) {
            const Value& value = line.values[i].value;
            if (old == nullptr || i >= old->values.size() || !sameBits(old->values[i].value, value))
                now.changed.insert(&line.values[i]);
            else if (before.changed.contains(&old->values[i]))
                kept.insert(&line.values[i]);
        }
    }
    if (now.changed.empty())
        now.changed = std::move(kept);
}

std::shared_ptr<const RunView> readRun(Observer& observer, const std::shared_ptr<const RunView>& before) {
    const Snapshot& snapshot = observer.snapshot();
    auto view = std::make_shared<RunView>();
    view->values = observer.session().lineValues({});
    view->target = snapshot.inspection ? snapshot.inspection->target : Target();
    view->source = snapshot.source;
    for (const LineRun& line : view->values.lines)
        view->index[line.file][line.line] = &line;
    if (before && before->target == view->target &&
        (before->source != view->source || before->values.step == view->values.step))
        markChangedValues(*view, *before);
    return view;
}

int linesIn(std::string_view text) {
    return static_cast<int>(std::ranges::count(text, '\n'));
}

} // namespace

const LineRun* RunView::lineAt(const std::string& file, int line) const {
    const auto lines = index.find(file);
    if (lines == index.end())
        return nullptr;
    const auto next = lines->second.upper_bound(line);
    const LineRun* run = next == lines->second.begin() ? nullptr : std::prev(next)->second;
    return run != nullptr && line <= run->lastLine ? run : nullptr;
}

std::string RunView::statementAt(const std::string& file, int line) const {
    const SourceFile* found = fileOfSource(*source, file);
    std::string_view text = found != nullptr ? found->text : std::string_view();
    for (; line > 1 && !text.empty(); --line)
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return std::string(text.substr(0, text.find(';')));
}

const RunView* RunValues::refresh(Workspace& workspace) {
    const Inspection* now = workspace.snapshot().inspection.get();
    if (now == nullptr) {
        view_ = nullptr;
        errand_.askAgain();
        return nullptr;
    }
    // In an animation every value changes all the time.
    const std::shared_ptr<const RunView> before = workspace.playing() ? nullptr : view_;
    const auto* reply = errand_.ask(
        workspace, "Reading values", {now->target, now->stop.step},
        [before](Observer& observer) { return readRun(observer, before); },
        !view_ || view_->values.steps > stepsOfLongRun);
    if (view_ || errand_.isFresh(workspace) || (reply != nullptr && reply->key.first == now->target))
        view_ = reply != nullptr ? reply->answer.value_or(nullptr) : nullptr;
    return view_.get();
}

int RunValues::compiledLine(const Document& document, int line) {
    const SourceFile* file = view_ ? fileOfSource(*view_->source, document.name()) : nullptr;
    if (file == nullptr)
        return 0;
    Alignment& known = alignment_;
    if (known.document != &document || known.revision != document.editor.revision() ||
        known.source != view_->source) {
        const std::string_view typed = document.editor.text();
        const std::string_view ran = file->text;
        const size_t head = std::ranges::mismatch(typed, ran).in1 - typed.begin();
        const std::string_view rest = typed.substr(head);
        const size_t tail =
            std::mismatch(rest.rbegin(), rest.rend(), ran.rbegin(), ran.rend() - head).first - rest.rbegin();
        known = {&document,
                 document.editor.revision(),
                 view_->source,
                 typed == ran ? INT32_MAX : linesIn(typed.substr(0, head)),
                 linesIn(typed.substr(0, typed.size() - tail)) + 2,
                 linesIn(ran) - linesIn(typed)};
    }
    return line <= known.sameUpTo ? line : line >= known.sameFrom ? line + known.shift : 0;
}

} // namespace reticle::window
