// From a pixel, a thread or a vertex to the invocation that is stepped.
#include "debugger/resources/outputs.h"
#include "debugger/resources/pixel_writers.h"
#include "debugger/session/state.h"

#include <algorithm>

namespace reticle {
namespace {

struct Target {
    size_t command = 0;
    Pick pick;
};

template <class Wanted>
std::optional<size_t> lastCommandOf(const Frame& frame) {
    for (size_t command = frame.commands.size(); command-- > 0;)
        if (std::holds_alternative<Wanted>(frame.commands[command].action))
            return command;
    return std::nullopt;
}

template <class Wanted>
size_t commandFor(const Frame& frame, const PickRequest& request, const char* lack) {
    const std::optional<size_t> command = request.command ? request.command : lastCommandOf<Wanted>(frame);
    if (!command || *command >= frame.commands.size() ||
        !std::holds_alternative<Wanted>(frame.commands[*command].action))
        fail("no-such-invocation", "{} {}", request.command ? "this command is no" : "the frame has no",
             lack);
    return *command;
}

uint32_t checkedNumber(int64_t number, const char* what) {
    if (number < 0 || number > UINT32_MAX)
        fail("no-such-invocation", "there is no {} {}; they count from 0", what, number);
    return number;
}

Target pixelOfDraw(const Frame& frame, const PickRequest& request) {
    const size_t command = commandFor<Draw>(frame, request, "draw, so it has no pixels");
    for (const Access& access : accessesOf(frame, command))
        if (access.isAttachment) {
            const ImagePixel pixel = pixelOf(frame, access.resource, request.numbers[0], request.numbers[1],
                                             access.view->baseLevel);
            return {command, PixelPick{pixel.x, pixel.y, request.fragment}};
        }
    return {command, PixelPick{checkedNumber(request.numbers[0], "column"),
                               checkedNumber(request.numbers[1], "row"), request.fragment}};
}

// The last fragment that passed, or else the last there is. `--fragment` counts through all the draws.
Target pixelOfPicture(const Frame& frame, const PickRequest& request, Replayer& replayer, Backend backend,
                      Progress& progress) {
    const ResourceId picture = finalPicture(frame);
    if (!picture)
        fail("no-such-invocation", "the frame draws no picture, so it has no pixels; pick a thread");
    std::vector<PixelWriter> writers = writersOf(
        frame, pixelOf(frame, picture, request.numbers[0], request.numbers[1]), frame.commands.size());
    std::erase_if(writers, [&](const PixelWriter& writer) {
        return !std::holds_alternative<Draw>(frame.commands[writer.command].action);
    });
    if (writers.size() == 1)
        return {writers[0].command, PixelPick{writers[0].pixel.x, writers[0].pixel.y, request.fragment}};

    if (!request.fragment)
        std::ranges::reverse(writers);
    std::optional<Target> failed;
    uint32_t passedOver = 0;
    for (const auto& [command, pixel, role] : writers) {
        const std::vector<PixelFragment> fragments = replayer.emulator().fragmentsAt(
            frame, command, replayer.inputsOf(backend, frame, command), pixel.x, pixel.y, progress);
        if (request.fragment && *request.fragment - passedOver < fragments.size())
            return {command, PixelPick{pixel.x, pixel.y, *request.fragment - passedOver}};
        passedOver += fragments.size();
        if (!request.fragment &&
            std::ranges::count(fragments, FragmentOutcome::Passed, &PixelFragment::outcome) != 0)
            return {command, PixelPick{pixel.x, pixel.y}};
        if (!request.fragment && !failed && !fragments.empty())
            failed = {command, PixelPick{pixel.x, pixel.y, fragments.size() - 1}};
    }
    if (failed)
        return *failed;
    if (writers.empty())
        fail("no-such-invocation", "no draw writes this picture; if a compute shader does, pick its thread");
    fail("no-such-invocation", "the frame has {} fragments at pixel {},{}", passedOver, request.numbers[0],
         request.numbers[1]);
}

} // namespace

Picked Session::State::pick(const Frame& frame, const PickRequest& request) {
    const auto number = [&](size_t index, const char* what) {
        return checkedNumber(request.numbers[index], what);
    };
    Target target;
    if (request.kind == PickRequest::Kind::Thread)
        target = {commandFor<Dispatch>(frame, request, "dispatch, so it has no threads"),
                  ThreadPick{{number(0, "thread"), number(1, "thread"), number(2, "thread")}}};
    else if (request.kind == PickRequest::Kind::Vertex)
        target = {commandFor<Draw>(frame, request, "draw, so it has no vertices"),
                  VertexPick{number(0, "vertex"), number(1, "instance")}};
    else
        target = request.command ? pixelOfDraw(frame, request)
                                 : pixelOfPicture(frame, request, replayer, options.backend, progress);

    Launch launch = replayer.emulator().launch(frame, target.command,
                                               replayer.inputsOf(options.backend, frame, target.command),
                                               target.pick, progress);
    return {
        request, target.command,
        std::make_unique<Stepper>(std::move(launch), options.maxSteps.value_or(defaultMaxSteps), progress)};
}

Stop Session::State::enter(const PickRequest& request) {
    picked = pick(frame(), request);
    return present();
}

Stop Session::pickPixel(int64_t x, int64_t y, std::optional<uint32_t> fragment) {
    return state_->enter({PickRequest::Kind::Pixel, {x, y}, fragment});
}

Stop Session::pickThread(const std::array<int64_t, 3>& id) {
    return state_->enter({PickRequest::Kind::Thread, id});
}

Stop Session::pickVertex(int64_t vertex, int64_t instance) {
    return state_->enter({PickRequest::Kind::Vertex, {vertex, instance}});
}

void Session::leaveInvocation() {
    state_->picked.reset();
}

std::optional<std::array<uint32_t, 2>> Session::pictureSize() const {
    const Frame& frame = state_->frame();
    const ResourceId picture = finalPicture(frame);
    if (!picture || !lastCommandOf<Draw>(frame))
        return std::nullopt;
    return std::array{frame[picture].image->width, frame[picture].image->height};
}

std::optional<ThreadGrid> Session::threadGrid() {
    const Frame& frame = state_->frame();
    const std::optional<size_t> command = lastCommandOf<Dispatch>(frame);
    if (!command)
        return std::nullopt;
    const auto& dispatch = std::get<Dispatch>(frame.commands[*command].action);
    return ThreadGrid{dispatch.groups, state_->replayer.emulator()
                                           .program(frame, frame[dispatch.pipeline],
                                                    frame[dispatch.pipeline].stages.at(0), dispatch.inputs)
                                           ->interface.workgroupSize};
}

} // namespace reticle
