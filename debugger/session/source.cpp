// Opening a source, and loading it again after an edit.
#include "debugger/session/state.h"

#include <algorithm>

namespace reticle {
namespace {

void moveBreakpoints(std::vector<Trigger>& triggers, const LineMap& lines, const CodeMap& code) {
    for (Trigger& trigger : triggers) {
        Breakpoint& shown = trigger.shown;
        shown.note.clear();
        if (!shown.file.empty()) {
            const int moved = lines(shown.file, shown.line);
            shown.line = code.nearestLine(shown.file, moved).value_or(moved);
        }
    }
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

std::vector<SourceFile> filesOf(const Frame& frame) {
    std::vector<SourceFile> files;
    for (const Shader& shader : frame.shaders)
        for (const SourceFile& file : shader.sources)
            if (std::ranges::count(files, file.name, &SourceFile::name) == 0)
                files.push_back(file);
    return files;
}

Session::State::State(std::string source, SessionOptions given)
    : path(std::move(source)), options(std::move(given)),
      loaded(std::make_unique<LoadedSource>(loader.load(path, options.source))),
      replayer({.device = options.device},
               {.threads = options.threads,
                .subgroupSize = options.subgroupSize,
                .maxSteps = options.maxSteps.value_or(defaultMaxSteps)},
               progress) {}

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
    return filesOf(state_->frame());
}

std::optional<Stop> Session::reload() {
    return reload(state_->options.source);
}

std::optional<Stop> Session::set(const std::string& name, const std::string& value) {
    SourceOptions options = state_->options.source;
    const std::vector<Input>& inputs = source().inputs;
    const auto input = std::ranges::find(inputs, name, &Input::name);
    const Input::Kind kind = input == inputs.end() ? Input::Kind::Uniform : input->kind;
    std::vector<NamedText>& list = kind == Input::Kind::Texture  ? options.textures
                                   : kind == Input::Kind::Buffer ? options.buffers
                                                                 : options.values;
    std::erase_if(list, [&](const NamedText& earlier) { return earlier.name == name; });
    list.push_back({name, value});
    return reload(std::move(options));
}

std::optional<Stop> Session::reload(SourceOptions options) {
    State& state = *state_;
    auto loaded = std::make_unique<LoadedSource>(state.loader.load(state.path, options));
    auto tree = std::make_unique<FrameTree>(loaded->frame);
    const LineMap lines(files(), filesOf(loaded->frame));
    std::optional<Picked> picked;
    state.replayer.forget();
    try {
        if (state.picked) {
            picked = state.pick(loaded->frame, *tree, state.picked->request);
            picked->stepper->follow(*state.picked->stepper, lines);
        }
    } catch (const Error& error) {
        state.replayer.forget();
        if (error.code() != "no-such-invocation" && error.code() != "no-such-path" &&
            error.code() != "unsupported")
            throw;
        loaded->notices.push_back(
            {state.path, 0, fmt::format("the picked invocation is gone: {}", error.what()), false});
        picked.reset();
    }

    for (Trigger& trigger : state.triggers) {
        if (picked)
            rebindWatch(trigger, state.picked->stepper->timeline(), picked->stepper->timeline());
        else
            trigger.declarations.clear();
    }
    state.picked = std::move(picked);
    state.here = surviving(*tree, state.here);
    state.tree = std::move(tree);
    state.loaded = std::move(loaded);
    state.options.source = std::move(options);
    state.code.reset();
    if (!state.triggers.empty())
        moveBreakpoints(state.triggers, lines, state.codeMap());
    return stop();
}

} // namespace reticle
