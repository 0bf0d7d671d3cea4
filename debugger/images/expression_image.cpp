// Chooses the commands that an expression image is of, and runs them on their own.
#include "debugger/expression/syntax.h"
#include "debugger/images/image_painter.h"
#include "debugger/parts/frame_part.h"
#include "debugger/session/state.h"

#include <algorithm>
#include <cstring>

namespace reticle {
namespace {

constexpr uint64_t mostImagePixels = uint64_t{1} << 27;

using CommandSpan = std::pair<size_t, size_t>;

const PipelineStage* pixelStageOf(const Frame& frame, size_t command) {
    const std::optional<ShaderWork> work = shaderWorkOf(frame.commands[command].action);
    if (!work)
        return nullptr;
    const PipelineStage* const fragment = frame[work->pipeline].find(VK_SHADER_STAGE_FRAGMENT_BIT);
    return fragment != nullptr ? fragment : frame[work->pipeline].find(VK_SHADER_STAGE_COMPUTE_BIT);
}

bool shaderHasLine(const Shader& shader, const CodePlace& place) {
    return std::ranges::count(shader.sources, place.file, &SourceFile::name) != 0 &&
           CodeMap(Frame{.shaders = {shader}}).nearestLine(place.file, place.line) == place.line;
}

[[noreturn]] void refuseLine(const TreeNode& node, const CodePlace& place) {
    fail("no-such-line", "no fragment or compute shader of {} has {}:{}, and only those make an image",
         node.parent == nullptr ? "the frame" : node.row.path, place.file, place.line);
}

// A dispatch alone. A draw with the others of its pass that lie under the node, since they may hide it.
CommandSpan commandsAround(const Frame& frame, const TreeNode& node, size_t command) {
    const std::optional<size_t> pass = enclosingPass(frame, command);
    size_t end = command + 1;
    while (pass && end < node.end && !std::holds_alternative<EndPass>(frame.commands[end].action))
        ++end;
    return {pass ? std::max(*pass, node.begin) : command, end};
}

void setRegion(ExpressionImage& image, std::array<uint64_t, 2> size, const ImageRequest& request) {
    const std::array<uint32_t, 4> region =
        request.region.value_or(std::array{0U, 0U, UINT32_MAX, UINT32_MAX});
    if (region[0] >= size[0] || region[1] >= size[1] || region[2] == 0 || region[3] == 0)
        fail("no-such-invocation", "the region has no part of the {}x{} image", size[0], size[1]);
    image.corner = {region[0], region[1]};
    image.width = std::min<uint64_t>(region[2], size[0] - region[0]);
    image.height = std::min<uint64_t>(region[3], size[1] - region[1]);
    if (uint64_t{image.width} * image.height > mostImagePixels)
        fail("too-large", "an image of {}x{} is too large; ask for a region", image.width, image.height);
}

// Colours are computed only where they decide something.
void dropUnneededColors(Frame& part, PaintJob& job) {
    auto& pass = std::get<BeginPass>(part.commands.front().action);
    const bool readsColors = std::ranges::any_of(pass.colors, [&](const Attachment& color) {
        return color.view.image && std::ranges::count(pass.inputs, color.view.image, &ImageView::image) != 0;
    });
    job.probe.keepsColors = readsColors || std::ranges::any_of(part.pipelines, [](const Pipeline& pipeline) {
                                return pipeline.multisample.alphaToCoverage;
                            });
    if (!readsColors)
        std::ranges::fill(pass.colors, Attachment{});
}

void preparePass(Frame& part, const ImageRequest& request, PaintJob& job, ExpressionImage& image) {
    const auto& pass = std::get<BeginPass>(part.commands.front().action);
    const auto color = std::ranges::find_if(
        pass.colors, [](const Attachment& each) { return static_cast<bool>(each.view.image); });
    const ImageView& target = color != pass.colors.end() ? color->view : pass.depthStencil.view;
    std::array<uint64_t, 2> size{uint64_t{pass.area.extent.width} + pass.area.offset.x,
                                 uint64_t{pass.area.extent.height} + pass.area.offset.y};
    if (target.image) {
        const LevelLayout level = levelLayout(*part[target.image].image, target.baseLevel);
        size = {level.width, level.height};
        job.flippedHeight = part[target.image].bottomUp ? std::optional(level.height) : std::nullopt;
    }
    job.layer = request.layer.value_or(pass.viewMask == 0 ? 0 : std::countr_zero(pass.viewMask));
    if (const uint32_t layers = pass.viewMask == 0 ? pass.layers : std::bit_width(pass.viewMask);
        job.layer >= layers)
        fail("no-such-invocation", "the pass has no layer {}; the last is {}", job.layer, layers - 1);
    setRegion(image, size, request);
    const int64_t left = image.corner[0];
    const int64_t top =
        job.flippedHeight ? *job.flippedHeight - image.corner[1] - image.height : image.corner[1];
    for (Command& command : part.commands)
        if (auto* draw = std::get_if<Draw>(&command.action); draw != nullptr && request.region)
            scissorTo(*draw, pass.area, {left, top, left + image.width, top + image.height});
    dropUnneededColors(part, job);
}

void prepareDispatch(const Frame& part, const std::array<uint32_t, 3>& groupSize, const ImageRequest& request,
                     PaintJob& job, ExpressionImage& image) {
    const auto& dispatch = std::get<Dispatch>(part.commands.front().action);
    std::array<uint32_t, 3> groups = dispatch.groups;
    if (dispatch.indirect.buffer) {
        const std::span<const std::byte> bytes = part[dispatch.indirect.buffer].contents.bytes();
        groups = {};
        if (dispatch.indirect.offset + sizeof groups <= bytes.size())
            std::memcpy(groups.data(), &bytes[dispatch.indirect.offset], sizeof groups);
    }
    if (std::ranges::count(groups, 0U) != 0)
        fail("no-such-invocation", "the dispatch has no workgroups");
    const auto edge = [&](size_t axis) {
        return (uint64_t{dispatch.baseGroup[axis]} + groups[axis]) * groupSize[axis];
    };
    job.layer = request.layer.value_or(dispatch.baseGroup[2] * groupSize[2]);
    job.skipsOtherWorkgroups = request.region.has_value();
    if (job.layer >= edge(2))
        fail("no-such-invocation", "no thread has a z of {}; the last is {}", job.layer, edge(2) - 1);
    if (uint64_t{groups[2]} * groupSize[2] > 1)
        image.notices.push_back(fmt::format("the image has the threads whose z is {}", job.layer));
    image.ofThreads = true;
    setRegion(image, {edge(0), edge(1)}, request);
}

void supplyInputs(Frame& part, const Frame& frame, size_t begin, Replayer& replayer, Backend backend) {
    const std::vector<bool> written = writtenResources(frame, begin);
    std::vector<ResourceId> wanted = resourcesUsedBy(part);
    std::erase_if(wanted, [&](ResourceId id) { return !written[id.index]; });
    if (!wanted.empty())
        for (const auto& [id, contents] : replayer.contentsAt(backend, frame, begin, wanted))
            part.resources[id.index].contents = contents;
}

} // namespace

ExpressionImage Session::image(const ImageRequest& given) {
    State& state = *state_;
    const Frame& frame = state.frame();
    ImageRequest request = given;
    if (request.hit == 0)
        fail("bad-arguments", "hits count from 1");
    const bool namesId = namesSpirvId(parseExpression(request.expression));
    const TreeNode& node = *state.spot(request.path).node;
    const auto shaderOf = [&](size_t command) -> const Shader* {
        const PipelineStage* const stage = pixelStageOf(frame, command);
        return stage != nullptr ? &state.shownShader(frame, *stage) : nullptr;
    };
    const auto lastCommandWith = [&](const auto& test) -> std::optional<size_t> {
        std::set<const Shader*> tried{nullptr};
        for (size_t command = node.end; command-- > node.begin;)
            if (const Shader* const shader = shaderOf(command); tried.insert(shader).second && test(*shader))
                return command;
        return std::nullopt;
    };

    const bool isOfPick = state.picked && node.begin == state.picked->command && node.isCommand();
    if (request.line.empty() && !isOfPick)
        fail("bad-arguments", "an image needs a line, unless an invocation is picked");
    if (isOfPick && !request.layer && state.picked->request.kind <= PickRequest::Kind::Thread)
        request.layer = state.picked->request.numbers[2];
    const std::optional<size_t> last =
        lastCommandWith([](const Shader& shader) { return !shader.sources.empty(); });
    if (!last)
        fail("no-such-invocation", "{} has no fragment or compute shader",
             node.parent == nullptr ? "the frame" : node.row.path);
    CodePlace place;
    if (request.line.empty()) {
        const std::vector<StackFrame> frames = backtrace();
        const StackFrame here = frames.empty() ? state.stepper().stop().place : frames[selectedFrame()];
        place = {here.file, here.line};
    } else {
        place = state.codeMap().resolve(request.line, isOfPick ? state.currentFile()
                                                               : shaderOf(*last)->sources.front().name);
    }
    const auto hasLine = [&](const Shader& shader) { return shaderHasLine(shader, place); };
    const std::optional<size_t> command = node.isCommand() ? last : lastCommandWith(hasLine);
    if (!command)
        refuseLine(node, place);

    const auto [begin, end] = commandsAround(frame, node, *command);
    Frame part =
        partOfFrame(frame, begin, end, [&](const PipelineStage& stage) {
            const bool isWatched =
                (stage.stage & (VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT)) != 0;
            const bool mayHaveLine = isWatched && stage.shader == pixelStageOf(frame, *command)->shader;
            return mayHaveLine ? state.standIns.of(frame, stage, state.options.source.decompile) : nullptr;
        }).frame;
    const auto draws = std::ranges::count_if(
        part.commands, [](const Command& each) { return std::holds_alternative<Draw>(each.action); });
    ExpressionImage image{.file = place.file,
                          .line = place.line,
                          .path = state.tree->nodeOf(draws > 1 ? begin : *command).row.path};
    if (!place.note.empty())
        image.notices.push_back(place.note);
    PaintJob job{{request.expression, place.file, place.line, request.afterLine}, request.hit, namesId};
    if (draws != 0)
        preparePass(part, request, job, image);
    supplyInputs(part, frame, begin, state.replayer, state.options.backend);
    if (draws == 0)
        prepareDispatch(part, threadGrid("/" + image.path)->groupSize, request, job, image);

    ImagePainter painter(part, std::move(job), image);
    const ReplayResult result = state.replayer.runWatched(part, painter);
    const bool hasStops = painter.finish();
    if (!result.skipped.empty() && !hasStops)
        fail("unsupported", "{}", result.skipped.front().reason);
    if (!result.skipped.empty())
        image.notices.push_back("a draw that the emulator cannot run is missing: " +
                                result.skipped.front().reason);
    if (!hasStops && !hasLine(*shaderOf(*command)))
        refuseLine(node, place);
    return image;
}

} // namespace reticle
