// From a pixel, a thread, a vertex or a primitive to the invocation that is stepped.
#include "debugger/invocation_step.h"
#include "debugger/resources/outputs.h"
#include "debugger/resources/pixel_cover.h"
#include "debugger/session/pick_target.h"
#include "debugger/writers/history_source.h"
#include "debugger/writers/last_writes.h"
#include "frontend/dialect/detect.h"

#include <algorithm>

namespace reticle {
namespace {

template <class Wanted>
std::optional<size_t> lastCommandIn(const Frame& frame, const TreeNode& node) {
    for (size_t command = node.end; command-- > node.begin;)
        if (std::holds_alternative<Wanted>(frame.commands[command].action))
            return command;
    return std::nullopt;
}

template <class Wanted>
size_t requireCommandIn(const Frame& frame, const TreeNode& node, const char* kind, const char* wanted) {
    const std::optional<size_t> command = lastCommandIn<Wanted>(frame, node);
    if (!command)
        fail("no-such-invocation", "{} has no {}, so it has no {}",
             node.parent == nullptr ? "the frame" : node.row.path, kind, wanted);
    return *command;
}

uint32_t checkedNumber(int64_t number, const char* what) {
    if (number < 0 || number > UINT32_MAX)
        fail("no-such-invocation", "there is no {} {}; they count from 0", what, number);
    return number;
}

// The draws under the node that could have a fragment at the pixel.
std::vector<PixelWriter> drawsAt(const Frame& frame, const TreeNode& node, int64_t x, int64_t y,
                                 uint32_t layer) {
    const size_t last = requireCommandIn<Draw>(frame, node, "draw", "pixels");
    const std::vector<Access> accesses = accessesOf(frame, last);
    const ResourceId picture = node.row.kind == TreeRow::Kind::Folder ? finalPicture(frame) : ResourceId{};
    if (!picture && (accesses.empty() || !accesses.front().isAttachment))
        return {{last, {.x = checkedNumber(x, "column"), .y = checkedNumber(y, "row")}, {}, true, layer}};
    const ImagePixel pixel =
        picture ? pixelOf(frame, picture, x, y, {.layer = layer})
                : pixelOf(frame, accesses.front().resource, x, y,
                          {accesses.front().view->baseLevel, accesses.front().view->baseLayer + layer});
    std::vector<PixelWriter> writers = writersOf(frame, pixel, node.end);
    std::erase_if(writers, [&](const PixelWriter& writer) {
        return !writer.hasFragments || writer.command < node.begin;
    });
    if (writers.empty())
        fail("no-such-invocation", "no draw or thread writes pixel {},{} of this picture", x, y);
    return writers;
}

// The last fragment that passed, or else the last there is. A fragment's number counts through all the draws.
PickTarget chooseFragment(std::vector<PixelWriter> draws, const PickRequest& request, PixelCover& cover) {
    const std::optional<uint32_t> wanted = request.fragment;
    const auto targetIn = [](const PixelWriter& draw, std::optional<uint32_t> fragment) {
        return PickTarget{draw.command, PixelPick{draw.pixel.x, draw.pixel.y, fragment, draw.layer}};
    };
    if (draws.size() == 1)
        return targetIn(draws[0], wanted);
    if (!wanted)
        std::ranges::reverse(draws);
    std::optional<PickTarget> failed;
    uint32_t passedOver = 0;
    for (const PixelWriter& draw : draws) {
        const std::vector<PixelFragment> fragments =
            wanted ? cover.fragmentsOf(draw) : cover.fragmentsGoingBack(draw);
        if (wanted && *wanted - passedOver < fragments.size())
            return targetIn(draw, *wanted - passedOver);
        passedOver += fragments.size();
        if (!wanted && std::ranges::count(fragments, FragmentOutcome::Passed, &PixelFragment::outcome) != 0)
            return targetIn(draw, std::nullopt);
        if (!wanted && !failed && !fragments.empty())
            failed = targetIn(draw, fragments.size() - 1);
    }
    if (!failed)
        fail("no-such-invocation", "there are {} fragments at pixel {},{}", passedOver, request.numbers[0],
             request.numbers[1]);
    return *failed;
}

// With none, it is the last draw, which then says what it lacks.
size_t lastDrawWith(const Frame& frame, const TreeNode& node, VkShaderStageFlagBits stage) {
    for (size_t command = node.end; command-- > node.begin;)
        if (const auto* draw = std::get_if<Draw>(&frame.commands[command].action);
            draw != nullptr && frame[draw->pipeline].find(stage) != nullptr)
            return command;
    return lastDrawIn(frame, node, "primitives");
}

} // namespace

VkShaderStageFlagBits stageBeforeRasterizer(const std::string& name) {
    for (const auto stage : {VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
                             VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, VK_SHADER_STAGE_GEOMETRY_BIT})
        if (name == stageName(stage) || stageOfPath("shader." + name) == stage)
            return stage;
    fail("bad-arguments", "'{}' is not one of the stages vertex, tess_control, tess_evaluation and geometry",
         name);
}

size_t lastDrawIn(const Frame& frame, const TreeNode& node, const char* wanted) {
    return requireCommandIn<Draw>(frame, node, "draw", wanted);
}

PickTarget targetOfPick(const Frame& frame, const TreeNode& node, const PickRequest& request,
                        Replayer& replayer, Backend backend, Progress& progress) {
    const auto number = [&](size_t index, const char* what) {
        return checkedNumber(request.numbers[index], what);
    };
    if (request.kind == PickRequest::Kind::Thread)
        return {requireCommandIn<Dispatch>(frame, node, "dispatch", "threads"),
                ThreadPick{{number(0, "thread"), number(1, "thread"), number(2, "thread")}}};
    if (request.kind == PickRequest::Kind::Vertex)
        return {lastDrawIn(frame, node, "vertices"), VertexPick{number(0, "vertex"), number(1, "instance")}};
    if (request.kind == PickRequest::Kind::Invocation)
        return {lastDrawWith(frame, node, request.stage),
                InvocationPick{request.stage, number(0, "primitive"), number(1, "invocation"),
                               number(2, "instance")}};
    PixelCover cover(frame, replayer, backend, progress);
    return chooseFragment(drawsAt(frame, node, request.numbers[0], request.numbers[1], number(2, "layer")),
                          request, cover);
}

Picked Session::State::pick(const Frame& frame, const FrameTree& frameTree, const PickRequest& request) {
    const PickTarget target = targetOfPick(frame, *frameTree.resolve({}, "/" + request.path).node, request,
                                           replayer, options.backend, progress);
    const auto launchIn = [&](const Frame& shown) {
        Launch launch = replayer.emulator().launch(shown, target.command,
                                                   replayer.inputsOf(options.backend, frame, target.command),
                                                   target.pick, progress);
        if (request.lane && *request.lane < launch.members.size())
            launch.picked = *request.lane;
        return launch;
    };
    StandInNote note;
    Launch launch = launchShown(frame, target.command, launchIn, note);
    return {
        request, target.command,
        std::make_unique<Stepper>(std::move(launch), options.maxSteps.value_or(defaultMaxSteps), progress),
        note};
}

Stop Session::State::enter(PickRequest request) {
    // From a pixel, a vertex or a primitive is of the same draw; any other pick starts again where the last
    // did.
    const bool staysInDraw = request.kind >= PickRequest::Kind::Vertex && picked &&
                             picked->request.kind != PickRequest::Kind::Thread;
    const TreeNode& node = *spot(request.path.empty() && !staysInDraw ? "/" + here : request.path).node;
    request.path = node.row.path;
    if (const auto [x, y, layer] = request.numbers;
        request.kind == PickRequest::Kind::Pixel && !request.fragment)
        if (const auto thread =
                threadAtPixel(historySourceOf(*this), node, x, y, checkedNumber(layer, "layer")))
            request = {PickRequest::Kind::Thread, thread->id, std::nullopt, thread->path};
    picked = pick(frame(), *tree, request);
    return present();
}

Stop Session::pickPixel(int64_t x, int64_t y, std::optional<uint32_t> fragment, const std::string& path,
                        uint32_t layer) {
    return state_->enter({PickRequest::Kind::Pixel, {x, y, layer}, fragment, path});
}

Stop Session::pickThread(const std::array<int64_t, 3>& id, const std::string& path) {
    return state_->enter({PickRequest::Kind::Thread, id, std::nullopt, path});
}

Stop Session::pickVertex(int64_t vertex, int64_t instance, const std::string& path) {
    return state_->enter({PickRequest::Kind::Vertex, {vertex, instance}, std::nullopt, path});
}

Stop Session::pickInvocation(const std::string& stage, int64_t primitive, int64_t number, int64_t instance,
                             const std::string& path) {
    const VkShaderStageFlagBits which = stageBeforeRasterizer(stage);
    if (which == VK_SHADER_STAGE_VERTEX_BIT)
        fail("bad-arguments", "a vertex shader runs for vertices, not primitives; pick a vertex");
    return state_->enter({PickRequest::Kind::Invocation,
                          {primitive, number, instance},
                          std::nullopt,
                          path,
                          std::nullopt,
                          which});
}

Stop Session::goTo(const InvocationStep& moment) {
    const auto [first, second, third] = moment.id;
    Stop entry;
    switch (moment.kind) {
    case InvocationStep::Kind::Pixel:
        entry = pickPixel(first, second, moment.fragment, moment.path, third);
        break;
    case InvocationStep::Kind::Thread: entry = pickThread(moment.id, moment.path); break;
    case InvocationStep::Kind::Vertex: entry = pickVertex(first, second, moment.path); break;
    case InvocationStep::Kind::Invocation:
        entry = pickInvocation(moment.stage, first, second, third, moment.path);
    }
    return moment.step == 0 ? entry : seek(moment.step);
}

void Session::leaveInvocation() {
    state_->picked.reset();
}

std::optional<std::array<uint32_t, 2>> Session::pictureSize() const {
    const Frame& frame = state_->frame();
    const ResourceId picture = finalPicture(frame);
    if (!picture || !lastCommandIn<Draw>(frame, state_->tree->nodes().front()))
        return std::nullopt;
    return std::array{frame[picture].image->width, frame[picture].image->height};
}

std::optional<ThreadGrid> Session::threadGrid(const std::string& path) {
    const Frame& frame = state_->frame();
    const std::optional<size_t> command =
        lastCommandIn<Dispatch>(frame, *state_->spot(path.empty() ? "/" + state_->here : path).node);
    if (!command)
        return std::nullopt;
    const auto& dispatch = std::get<Dispatch>(frame.commands[*command].action);
    const Pipeline& pipeline = frame[dispatch.pipeline];
    return ThreadGrid{dispatch.groups, state_->replayer.emulator()
                                           .program(frame, pipeline, pipeline.stages.at(0), dispatch.inputs)
                                           ->interface.workgroupSize};
}

} // namespace reticle
