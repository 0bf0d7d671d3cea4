// Opening a source, and loading it again after an edit.
#include "debugger/session/state.h"

#include <algorithm>

namespace reticle {
namespace {

void moveBreakpoints(std::vector<Trigger>& triggers, const LineMap& lines, const Successors& successors,
                     const CodeMap& code) {
    for (Trigger& trigger : triggers) {
        Breakpoint& shown = trigger.shown;
        shown.note.clear();
        if (!shown.file.empty()) {
            const int moved = lines(shown.file, shown.line);
            if (const auto successor = successors.find(shown.file); successor != successors.end())
                shown.file = successor->second.name;
            shown.line = code.nearestLine(shown.file, moved).value_or(moved);
        }
    }
}

// Under the names that they had before.
std::vector<SourceFile> textsAfter(const Frame& frame, const Successors& successors) {
    std::vector<SourceFile> files;
    std::set<std::string> names;
    for (const auto& [name, successor] : successors)
        files.push_back({*names.insert(name).first, successor.path, successor.text});
    for (const Shader& shader : frame.shaders)
        for (const SourceFile& file : shader.sources)
            if (names.insert(file.name).second)
                files.push_back(file);
    return files;
}

// The path if the edited frame still has it, else the root.
std::string surviving(const FrameTree& tree, const std::string& path) {
    try {
        return tree.resolve({}, "/" + path).row.path;
    } catch (const Error&) {
        return "/";
    }
}

} // namespace

Session::State::State(std::string source, SessionOptions given)
    : path(std::move(source)), options(std::move(given)), loaded(loadEdited(options.source, {})),
      replayer({.device = options.device},
               {.threads = options.threads,
                .subgroupSize = options.subgroupSize,
                .maxSteps = options.maxSteps.value_or(defaultMaxSteps)},
               progress) {
    offerProfileToTree();
}

Session::Session(std::string path, SessionOptions options)
    : state_(std::make_unique<State>(std::move(path), std::move(options))) {}

Session::~Session() = default;

Progress& Session::progress() {
    return state_->progress;
}

const std::string& Session::path() const {
    return state_->path;
}

const SessionOptions& Session::options() const {
    return state_->options;
}

const LoadedSource& Session::source() const {
    return *state_->loaded;
}

std::vector<SourceFile> Session::files() const {
    return state_->files();
}

std::optional<Stop> Session::reload() {
    return reload(state_->options.source);
}

std::optional<Stop> Session::set(const std::string& name, const std::string& value) {
    SourceOptions options = state_->options.source;
    giveInput(options, source().inputs, name, value);
    return reload(std::move(options));
}

std::optional<Stop> Session::reload(SourceOptions options) {
    state_->load(std::move(options), state_->edits);
    return stop();
}

std::unique_ptr<LoadedSource> Session::State::loadEdited(const SourceOptions& given,
                                                         std::span<ShaderEdit> wanted) {
    auto source = std::make_unique<LoadedSource>(loader.load(path, given));
    applyEdits(*source, wanted, given, editCache);
    return source;
}

Successors Session::State::successorsIn(const Frame& next) {
    Successors successors;
    const std::vector<Pipeline>& pipelines = frame().pipelines;
    for (size_t index = 0; index < std::min(pipelines.size(), next.pipelines.size()); index++) {
        for (const PipelineStage& stage : pipelines[index].stages) {
            const PipelineStage* const later = next.pipelines[index].find(stage.stage);
            if (later == nullptr || !visitedPipelines.contains(index) ||
                pipelines[index].label != next.pipelines[index].label)
                continue;
            const std::vector<SourceFile> before = shownShader(frame(), stage).sources;
            const std::vector<SourceFile>& after = shownShader(next, *later).sources;
            if (!before.empty() && !after.empty())
                successors[before.front().name] = after.front();
        }
    }
    // A file that is still there follows itself, wherever it is used now.
    for (const Shader& shader : next.shaders)
        for (const SourceFile& file : shader.sources)
            successors.erase(file.name);
    return successors;
}

void Session::State::load(SourceOptions given, std::vector<ShaderEdit> wanted) {
    std::unique_ptr<LoadedSource> next = loadEdited(given, wanted);
    auto nextTree = std::make_unique<FrameTree>(next->frame);
    const std::vector<SourceFile> before = files();
    const Successors successors = successorsIn(next->frame);
    const LineMap lines(before, textsAfter(next->frame, successors));
    std::optional<Picked> again;
    replayer.forget();
    try {
        if (picked) {
            again = pick(next->frame, *nextTree, picked->request);
            again->stepper->follow(*picked->stepper, lines);
        }
    } catch (const Error& error) {
        replayer.forget();
        if (error.code() != "no-such-invocation" && error.code() != "no-such-path" &&
            error.code() != "unsupported")
            throw;
        next->notices.push_back(
            {path, 0, fmt::format("the picked invocation is gone: {}", error.what()), false});
        again.reset();
    }

    for (Trigger& trigger : triggers) {
        if (again)
            rebindWatch(trigger, picked->stepper->timeline(), again->stepper->timeline());
        else
            trigger.declarations.clear();
    }
    picked = std::move(again);
    here = surviving(*nextTree, here);
    tree = std::move(nextTree);
    offerProfileToTree();
    noteEdit(frame(), next->frame);
    loaded = std::move(next);
    options.source = std::move(given);
    edits = std::move(wanted);
    left.reset();
    code.reset();
    if (!triggers.empty())
        moveBreakpoints(triggers, lines, successors, codeMap());
}

} // namespace reticle
