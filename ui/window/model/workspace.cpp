#include "ui/window/model/workspace.h"

#include "debugger/stepping/line_map.h"
#include "ui/window/model/playback.h"

#include <algorithm>
#include <utility>

namespace reticle::window {
namespace {

// Long enough to gather a burst of keys, and the several writes of one save.
constexpr auto quietAfterTyping = std::chrono::milliseconds(15);
constexpr auto quietAfterSaving = std::chrono::milliseconds(60);

std::optional<Target> targetOf(const WindowOptions& options) {
    if (options.pixel)
        return Target{Target::Kind::Pixel, {(*options.pixel)[0], (*options.pixel)[1]}};
    if (options.thread)
        return Target{Target::Kind::Thread, *options.thread};
    if (options.vertex)
        return Target{Target::Kind::Vertex, {*options.vertex}};
    return std::nullopt;
}

bool startsPlaying(const WindowOptions& options) {
    return !targetOf(options) && !options.session.source.time && options.session.source.frame == 0;
}

} // namespace

Workspace::Workspace(const WindowOptions& options, const std::function<void()>& wake)
    : path_(options.path), documents_(options.path, options.session.source.includeDirectories),
      playback_(std::make_unique<Playback>(options.session.source, startsPlaying(options))), watcher_(wake),
      thread_(options.path, options.session, wake) {
    watchFiles();
    documents_.openSource(options.session.source.entry);
    sendDraft(false);
    if (const std::optional<Target> target = targetOf(options))
        pick(*target);
}

Workspace::~Workspace() = default;

std::optional<Clock::time_point> Workspace::update() {
    const Clock::time_point now = Clock::now();
    noticeChanges();
    if (!loadDue_ || now >= *loadDue_)
        sendChanges();
    // In this order: a thread that was idle has published all that it did.
    settled_ = !loadDue_ && !thread_.activity();
    receive(thread_.snapshot());
    if (marks_.all() != sentMarks_ && !loadDue_)
        sendChanges();

    const std::optional<Clock::time_point> frameDue = animate(now);
    return frameDue ? frameDue : loadDue_;
}

// One frame is under way at a time, since the next one starts from what it leaves.
std::optional<Clock::time_point> Workspace::animate(Clock::time_point now) {
    const Preview* shown = snapshot_->preview.get();
    const bool runs = playing() && !snapshot_->problem;
    if (!runs)
        playback_->hold();
    if (!settled_)
        return std::nullopt;
    if (shown != nullptr && !snapshot_->problem && shown->moment.serial == playback_->moment().serial) {
        if (runs && now < playback_->nextTick())
            return playback_->nextTick();
        if (runs)
            playback_->tick(*shown, now);
        else
            playback_->refresh(*shown);
    }
    if (playback_->moment().serial != sentMoment_)
        sendDraft(false);
    return std::nullopt;
}

void Workspace::receive(std::shared_ptr<const Snapshot> snapshot) {
    const std::shared_ptr<const Snapshot> old = std::exchange(snapshot_, std::move(snapshot));
    if (snapshot_ == old)
        return;
    if (snapshot_->source != old->source)
        documents_.adopt(snapshot_->source->files, snapshot_->source->editable);
    if (snapshot_->problem) {
        for (const Diagnostic& diagnostic : snapshot_->problem->diagnostics)
            documents_.openNamed(diagnostic.file);
    }
    watchFiles();
    followStop();
    marks_.settle(snapshot_->placements);
    if (snapshot_->inspection && snapshot_->arrivals != old->arrivals) {
        reveal(snapshot_->inspection->place().file, stopLine_);
    } else if (snapshot_->problem && !old->problem && !snapshot_->preview &&
               std::ranges::none_of(documents_.all(), &Document::modified)) {
        // Only in a file as it was opened: the caret of one who is typing must stay.
        const Diagnostic& first = snapshot_->problem->diagnostics.front();
        reveal(first.file, first.line);
    }
}

void Workspace::watchFiles() {
    std::vector<std::string> paths = snapshot_->source ? snapshot_->source->paths : std::vector{path_};
    for (const Document& document : documents_.all())
        paths.push_back(document.file());
    // Such as a texture that is missing.
    if (snapshot_->problem) {
        for (const Diagnostic& diagnostic : snapshot_->problem->diagnostics)
            paths.push_back(diagnostic.file);
    }
    for (const std::string& path : paths) {
        if (!path.empty() && !watched_.contains(path) && watcher_.watch(path))
            watched_.insert(path);
    }
}

void Workspace::noticeChanges() {
    const std::set<std::string> written = watcher_.takeChanges();
    bool changed = !written.empty();
    for (Document& document : documents_.all()) {
        if (written.contains(document.file()))
            document.reread();
        if (const std::optional<std::string> before = document.takeEdit()) {
            marks_.follow({.name = document.name(), .text = *before}, document.asEdited());
            followStop();
            changed = true;
        }
    }
    if (changed)
        loadDue_ = Clock::now() + (written.empty() ? quietAfterTyping : quietAfterSaving);
    documents_.protect();
    // A number that is being dragged never goes quiet, so each result is followed by the next.
    if (loadDue_ && documents_.current() != nullptr && documents_.current()->editor.adjusting()) {
        if (thread_.activity())
            loadDue_ = Clock::now() + quietAfterTyping;
        else
            sendDraft(false);
    }
}

void Workspace::sendChanges() {
    if (loadDue_)
        sendDraft(true);
    if (marks_.all() != sentMarks_) {
        sentMarks_ = marks_.all();
        const auto place = [marks = sentMarks_](Observer& observer) { observer.setMarks(marks); };
        thread_.post({.label = "Setting breakpoints", .run = place, .lasting = true, .quiet = true});
    }
    if (watches_ != sentWatches_) {
        sentWatches_ = watches_;
        const auto watch = [watches = watches_](Observer& observer) { observer.setWatches(watches); };
        thread_.post({.label = "Evaluating", .run = watch, .lasting = true, .quiet = true});
    }
}

void Workspace::sendDraft(bool interrupt) {
    loadDue_.reset();
    sentMoment_ = playback_->moment().serial;
    settled_ = false;
    thread_.load({documents_.unsavedText(), playback_->moment()}, interrupt);
}

void Workspace::ask(Query query) {
    noticeChanges();
    sendChanges();
    if (playback_->moment().serial != sentMoment_)
        sendDraft(false);
    thread_.post(std::move(query));
}

void Workspace::addWatch(const std::string& expression) {
    if (expression.find_first_not_of(' ') != std::string::npos &&
        std::ranges::count(watches_, expression) == 0)
        watches_.push_back(expression);
}

void Workspace::followStop() {
    if (!snapshot_->inspection)
        return;
    const StackFrame& place = snapshot_->inspection->place();
    if (const Document* document = documents_.named(place.file))
        stopLine_ = LineMap(snapshot_->source->files, {document->asEdited()})(place.file, place.line);
}

void Workspace::reveal(const std::string& file, int line) {
    selection.view = View::Source;
    if (Document* document = documents_.named(file)) {
        documents_.show(*document);
        document->lineToReveal = std::max(line, 1);
    }
}

bool Workspace::saveAll() {
    bool savedAll = true;
    for (Document& document : documents_.all()) {
        if (!document.save()) {
            documents_.show(document);
            savedAll = false;
        }
    }
    return savedAll;
}

bool Workspace::playing() const {
    return playback_->playing() && snapshot_->source && snapshot_->source->animated;
}

void Workspace::togglePlaying() {
    if (playing())
        pause();
    else
        playback_->play();
}

void Workspace::pause() {
    if (!playback_->playing())
        return;
    playback_->pause(snapshot_->preview.get());
    if (playback_->moment().serial != sentMoment_)
        sendDraft(false);
}

void Workspace::navigate(Query query) {
    pause();
    query.run = [go = std::move(query.run)](Observer& observer) {
        go(observer);
        observer.inspect();
        ++observer.snapshot().arrivals;
    };
    ask(std::move(query));
}

void Workspace::pick(const Target& target, uint64_t step) {
    if (target.command.empty())
        aim = target;
    else
        selection.path = target.command;
    const auto enter = [target, step](Observer& observer) {
        observer.pick(target);
        if (step > 0)
            observer.session().seek(step);
    };
    navigate({.label = "Starting", .run = enter, .topic = "pick", .lasting = true});
}

void Workspace::aimAt(const Target& target) {
    const Inspection* now = snapshot_->inspection.get();
    const bool isThere = now != nullptr && aim == target && now->target == target;
    aim = target;
    // In a frame of many draws, a click asks for the pixel's history, unless the reticle is being debugged.
    const bool follows = !snapshot_->structured() || (now != nullptr && now->target.command.empty());
    if (isThere || !follows || snapshot_->outdated())
        return;
    pause();
    const auto enter = [target](Observer& observer) {
        observer.pick(target, true);
        observer.inspect();
    };
    ask({.label = "Starting", .run = enter, .topic = "pick", .lasting = true});
}

void Workspace::seek(uint64_t step) {
    navigate({"Running", [step](Observer& observer) { observer.session().seek(step); }, "seek"});
}

bool Workspace::canMove() const {
    return snapshot_->inspection && !snapshot_->outdated();
}

void Workspace::move(Motion motion) {
    navigate({"Running", [motion](Observer& observer) { observer.session().move(motion); }});
}

void Workspace::selectFrame(size_t index) {
    navigate({"Evaluating", [index](Observer& observer) { observer.session().selectFrame(index); }});
}

void Workspace::leave() {
    navigate({"Stopping", [](Observer& observer) { observer.session().leaveInvocation(); }});
}

void Workspace::setInput(const std::string& name, const std::string& value) {
    const auto set = [name, value](Observer& observer) { observer.set(name, value); };
    ask({.label = "Setting " + name, .run = set, .topic = "set " + name, .lasting = true, .redraws = true});
}

void Workspace::changeOptions(const std::string& label, std::function<void(SourceOptions&)> how) {
    const auto change = [how = std::move(how)](Observer& observer) { observer.change(how); };
    ask({.label = label, .run = change, .topic = label, .lasting = true, .redraws = true});
}

void Workspace::askHover(const std::string& expression) {
    const auto answer = [expression](Observer& observer) {
        observer.snapshot().hover = observer.evaluate(expression);
    };
    thread_.post({.label = "Evaluating", .run = answer, .topic = "hover", .quiet = true});
}

void Workspace::reload() {
    for (Document& document : documents_.all())
        document.reread();
    sendDraft(true);
}

void Workspace::cancel() {
    thread_.cancel();
}

} // namespace reticle::window
