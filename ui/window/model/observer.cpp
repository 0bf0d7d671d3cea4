#include "ui/window/model/observer.h"

#include "debugger/invocation_step.h"
#include "ui/window/frame_model/selection.h"

#include <algorithm>

namespace reticle::window {
namespace {

Placement placeMark(Session& session, const Mark& mark) {
    try {
        if (!mark.watched.empty())
            return {mark, session.addWatchpoint(mark.watched)};
        return {mark, session.addBreakpoint(fmt::format("{}:{}", mark.file, mark.line), mark.condition)};
    } catch (const Error& error) {
        return {.mark = mark, .error = error.what()};
    }
}

InvocationStep startOf(const Target& target) {
    InvocationStep start{absolutePath(target.command), static_cast<InvocationStep::Kind>(target.kind),
                         target.id, target.fragment, target.stage};
    if (target.kind == Target::Kind::Vertex)
        start.id[1] = target.instance;
    if (target.kind == Target::Kind::Invocation)
        start.id[2] = target.instance;
    return start;
}

bool haveSameText(const std::vector<SourceFile>& a, const std::vector<SourceFile>& b) {
    return std::ranges::equal(a, b, {}, &SourceFile::text, &SourceFile::text);
}

std::vector<std::string> namesOfGiven(const SourceOptions& options) {
    std::vector<std::string> names;
    for (const auto* list : {&options.values, &options.textures, &options.buffers}) {
        for (const NamedText& given : *list)
            names.push_back(given.name);
    }
    return names;
}

// An edit may take away an input that was set, or change its type. Its value waits in case it comes back.
SourceOptions withOptionalInputs(SourceOptions options) {
    options.optionalInputs = namesOfGiven(options);
    return options;
}

void applyMoment(const FrameMoment& moment, SourceOptions& options) {
    options.time = moment.time;
    options.timeDelta = moment.timeDelta;
    options.frame = moment.frame;
    options.mouse = moment.mouse;
    options.before = moment.before;
    if (moment.keys)
        giveInput(options, {}, "iKeyboard", *moment.keys);
}

bool presentsBottomUp(const Frame& frame) {
    bool bottomUp = false;
    for (const Command& command : frame.commands) {
        if (const auto* present = std::get_if<Present>(&command.action))
            bottomUp = frame[present->image].bottomUp;
    }
    return bottomUp;
}

} // namespace

Observer::Observer(std::string path, SessionOptions options)
    : path_(std::move(path)), firstOptions_(std::move(options)) {}

void Observer::load(const Draft& draft) {
    SessionOptions options = session_ ? session_->options() : firstOptions_;
    options.source.unsavedText = draft.unsavedText;
    applyMoment(draft.moment, options.source);
    if (session_)
        session_->reload(withOptionalInputs(std::move(options.source)));
    else
        session_ = std::make_unique<Session>(path_, std::move(options));
    moment_ = draft.moment;
    describeSource();
}

void Observer::set(const std::string& name, const std::string& value) {
    change([&](SourceOptions& options) {
        giveInput(options, session_->source().inputs, name, value);
        std::erase(options.optionalInputs, name);
    });
}

void Observer::change(const std::function<void(SourceOptions&)>& how) {
    SourceOptions options = withOptionalInputs(session_->options().source);
    how(options);
    session_->reload(std::move(options));
    describeSource();
}

void Observer::collectNotices() {
    for (std::string& notice : session_->takeNotices()) {
        if (std::ranges::count(snapshot_.notices, notice) == 0)
            snapshot_.notices.push_back(std::move(notice));
    }
}

void Observer::describeSource() {
    const LoadedSource& loaded = session_->source();
    SourceView view{.files = session_->files(),
                    .editable = loaded.editable,
                    .paths = loaded.files,
                    .inputs = loaded.inputs,
                    .notices = loaded.notices,
                    .animated = loaded.animated,
                    .feedsBack = !loaded.feedback.empty(),
                    .bottomUp = presentsBottomUp(loaded.frame),
                    .givenInputs = namesOfGiven(session_->options().source),
                    .draws = session_->pictureSize().has_value(),
                    .structured = hasStructure(loaded.frame)};
    try {
        view.grid = session_->threadGrid("/");
    } catch (const Error& error) {
        // The GPU may still run a shader that the emulator cannot step.
        view.notices.push_back({.message = error.what(), .isError = false});
    }
    const bool textChanged = !snapshot_.source || !haveSameText(snapshot_.source->files, view.files);
    snapshot_.source = std::make_shared<const SourceView>(std::move(view));
    if (textChanged)
        snapshot_.notices.clear();
    placeMarks(textChanged);
    inspect();
}

void Observer::render() {
    const SessionOptions& options = session_->options();
    Preview preview{.rendering = session_->render({.backend = options.backend}),
                    .time = options.source.time.value_or(static_cast<float>(options.source.frame) / 60),
                    .moment = moment_,
                    .left = session_->feedback()};
    if (preview.rendering.picture)
        preview.rgba8 = toRgba8(*preview.rendering.picture);
    snapshot_.preview = std::make_shared<const Preview>(std::move(preview));
}

void Observer::pick(const Target& target, bool keepsPlace) {
    if (keepsPlace)
        session_->pickInstead(startOf(target));
    else
        session_->goTo(startOf(target));
    target_ = target;
    snapshot_.inspection = nullptr; // Another invocation's values are no earlier values of this one.
    // A shader with no source gets its text when it is first picked.
    if (session_->files().size() != snapshot_.source->files.size())
        describeSource();
}

void Observer::inspect() {
    std::shared_ptr<Inspection> now;
    if (std::optional<Stop> stop = session_->stop()) {
        now = std::make_shared<Inspection>(Inspection{.target = target_,
                                                      .stop = std::move(*stop),
                                                      .frames = session_->backtrace(),
                                                      .selectedFrame = session_->selectedFrame(),
                                                      .locals = session_->locals(),
                                                      .globals = session_->globals()});
        for (const std::string& watch : watches_)
            now->watches.push_back(evaluate(watch));
    }
    // Saving a file or adding a watch changes no variable, and so keeps the highlights.
    const Inspection* old = snapshot_.inspection.get();
    if (!now || old == nullptr || old->stop.step != now->stop.step || old->locals != now->locals ||
        old->globals != now->globals)
        snapshot_.previous = snapshot_.inspection;
    snapshot_.inspection = std::move(now);
    snapshot_.hover.reset();
}

Evaluation Observer::evaluate(const std::string& expression) {
    try {
        return {expression, session_->evaluate(expression)};
    } catch (const Error& error) {
        return {.expression = expression, .error = error.what()};
    }
}

void Observer::setMarks(std::vector<Mark> marks) {
    marks_ = std::move(marks);
    // Their lines are those of the user's text, so they wait until it loads.
    if (!snapshot_.outdated())
        placeMarks(false);
}

void Observer::placeMarks(bool sourceChanged) {
    std::erase_if(snapshot_.placements, [&](const auto& entry) {
        const Placement& placement = entry.second;
        const bool moved = sourceChanged && placement.mark.watched.empty();
        if (!moved && std::ranges::count(marks_, placement.mark) > 0)
            return false;
        if (std::ranges::count(session_->breakpoints(), placement.breakpoint.id, &Breakpoint::id) > 0)
            session_->deleteBreakpoint(placement.breakpoint.id);
        return true;
    });
    for (const Mark& mark : marks_) {
        if (mark.enabled && !snapshot_.placements.contains(mark.id))
            snapshot_.placements.emplace(mark.id, placeMark(*session_, mark));
    }
}

void Observer::setWatches(std::vector<std::string> watches) {
    watches_ = std::move(watches);
    inspect();
}

} // namespace reticle::window
