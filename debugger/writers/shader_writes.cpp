#include "debugger/writers/shader_writes.h"

#include "debugger/resources/rendering.h"
#include "frame/extents.h"

#include <algorithm>

namespace reticle {
namespace {

std::vector<std::shared_ptr<const Program>> programsOf(const HistorySource& source, size_t command) {
    const ShaderWork work = shaderWorkOf(source.frame.commands[command].action).value();
    const Pipeline& pipeline = source.frame[work.pipeline];
    std::vector<std::shared_ptr<const Program>> programs;
    programs.reserve(pipeline.stages.size());
    for (const PipelineStage& stage : pipeline.stages)
        programs.push_back(source.replayer.emulator().program(source.frame, pipeline, stage, work.inputs));
    return programs;
}

// The command alone, with the resources as it finds them.
Frame frameOfCommand(const HistorySource& source, size_t command) {
    Frame alone = source.withSources(command);
    for (const auto& [id, contents] : source.replayer.inputsOf(source.backend, source.frame, command))
        alone.resources[id.index].contents = contents;
    alone.capture.reset();
    alone.commands = {source.frame.commands[command]};
    if (const std::optional<size_t> begin = enclosingPass(source.frame, command)) {
        BeginPass pass = std::get<BeginPass>(source.frame.commands[*begin].action);
        for (Attachment& color : pass.colors)
            color.load = VK_ATTACHMENT_LOAD_OP_LOAD;
        pass.depthStencil.load = pass.stencilLoad = VK_ATTACHMENT_LOAD_OP_LOAD;
        alone.commands = {{pass}, source.frame.commands[command], {EndPass{}}};
    }
    return alone;
}

} // namespace

bool mayStoreTo(const HistorySource& source, size_t command, const StoredElement& element) {
    const Frame& frame = source.frame;
    const auto reaches = [&](const Access& access) {
        return access.resource == element.resource && access.writes && !access.isAttachment &&
               (!access.range || element.overlaps(access.range->offset, sizeOf(frame, *access.range)));
    };
    return shaderWorkOf(frame.commands[command].action) &&
           std::ranges::any_of(accessesOf(frame, command), reaches) &&
           std::ranges::any_of(actualAccesses(frame, command, source.replayer.emulator()), reaches);
}

EmulatorOptions emulatorOptionsFor(const HistorySource& source, size_t command, FrameWatcher& watcher) {
    EmulatorOptions options = source.emulation;
    options.watcher = &watcher;
    for (const std::shared_ptr<const Program>& program : programsOf(source, command))
        if (program->interface.usesSubgroups)
            options.subgroupSize = program->interface.subgroupSize;
    return options;
}

std::vector<ElementStores> storesOf(const HistorySource& source, size_t command,
                                    const std::vector<StoredElement>& elements, size_t kept) {
    const std::vector<std::shared_ptr<const Program>> programs = programsOf(source, command);
    if (std::ranges::none_of(programs, [](const auto& program) { return program->interface.writesMemory; }))
        return std::vector<ElementStores>(elements.size());
    const Frame alone = frameOfCommand(source, command);
    const auto run = [&](bool inParallel) {
        StoreWatcher watcher(alone, elements, kept, inParallel);
        EmulatorOptions options = emulatorOptionsFor(source, command, watcher);
        options.threads = inParallel ? options.threads : 1;
        EmulatedReplay(options).run(alone, {}, source.progress);
        return watcher.take();
    };
    // An atomic counter may hand the element to another invocation in each run on several threads.
    const bool hasAtomics = std::ranges::any_of(programs, [](const auto& program) {
        return std::ranges::any_of(program->ops, [](const Op& op) {
            return op.operation.opcode == Opcode::Atomic && op.operation.space != Space::Shared;
        });
    });
    try {
        return run(!hasAtomics);
    } catch (const Error& error) {
        if (error.code() != "contended")
            throw;
        return run(false);
    }
}

std::optional<Pick> InvocationNamer::fragmentOf(const ShaderStore& store) {
    const Frame& frame = source_.frame;
    const auto [x, y, unused] = store.identity;
    const auto [known, isNew] = fragments_.try_emplace({x, y});
    if (isNew)
        known->second = source_.replayer.emulator().fragmentsAt(
            frame, command_, source_.replayer.inputsOf(source_.backend, frame, command_), x, y,
            source_.progress);
    const bool testsEarly = std::ranges::any_of(programsOf(source_, command_), [](const auto& program) {
        return program->interface.modes.contains(spv::ExecutionModeEarlyFragmentTests);
    });
    uint32_t earlier = 0;
    for (uint32_t number = 0; number < known->second.size(); ++number) {
        const FragmentOutcome outcome = known->second[number].outcome;
        const bool failedTest = outcome == FragmentOutcome::Depth || outcome == FragmentOutcome::Stencil;
        const bool wasShaded = outcome != FragmentOutcome::Culled && outcome != FragmentOutcome::Scissor &&
                               !(failedTest && testsEarly);
        if (wasShaded && earlier++ == store.earlierFragments)
            return PixelPick{x, y, number};
    }
    return std::nullopt;
}

std::optional<Pick> InvocationNamer::vertexOf(const ShaderStore& store) {
    const Frame& frame = source_.frame;
    if (!mesh_)
        mesh_ = source_.replayer.emulator().mesh(frame, command_,
                                                 source_.replayer.inputsOf(source_.backend, frame, command_),
                                                 0, source_.progress, VK_SHADER_STAGE_VERTEX_BIT);
    const uint32_t instance =
        store.identity[1] - std::get<Draw>(frame.commands[command_].action).firstInstance;
    for (uint32_t place = 0; place < mesh_->vertices.size() && instance < mesh_->instances; ++place)
        if (!mesh_->vertices[place].isRestart && mesh_->vertices[place].index == store.identity[0])
            return VertexPick{place, instance};
    return std::nullopt;
}

std::optional<Pick> InvocationNamer::pickOf(const ShaderStore& store) {
    switch (store.stage) {
    case spv::ExecutionModelGLCompute: return ThreadPick{store.identity};
    case spv::ExecutionModelFragment: return fragmentOf(store);
    case spv::ExecutionModelVertex: return vertexOf(store);
    default: return std::nullopt;
    }
}

InvocationStep InvocationNamer::momentOf(const Pick& pick, uint64_t step) const {
    using Kind = InvocationStep::Kind;
    const Frame& frame = source_.frame;
    const std::string& path = source_.tree.nodeOf(command_).row.path;
    if (const auto* thread = std::get_if<ThreadPick>(&pick))
        return {path, Kind::Thread, {thread->id[0], thread->id[1], thread->id[2]}, {}, {}, step};
    if (const auto* vertex = std::get_if<VertexPick>(&pick))
        return {path, Kind::Vertex, {vertex->vertex, vertex->instance, 0}, {}, {}, step};
    if (const auto* other = std::get_if<InvocationPick>(&pick))
        return {path, Kind::Invocation,        {other->primitive, other->number, other->instance},
                {},   stageName(other->stage), step};
    const auto& pixel = std::get<PixelPick>(pick);
    uint32_t row = pixel.y;
    if (const std::vector<Access> accesses = accessesOf(frame, command_);
        !accesses.empty() && accesses.front().isAttachment) {
        const Resource& target = frame[accesses.front().resource];
        row = flippedRow(target, levelLayout(*target.image, accesses.front().view->baseLevel).height, row);
    }
    // A helper above a flipped picture's top row is in row -1.
    return {path, Kind::Pixel, {pixel.x, static_cast<int32_t>(row), pixel.layer}, pixel.fragment, {}, step};
}

ElementWrite InvocationNamer::describe(const ShaderStore& store) {
    ElementWrite write{.command = source_.tree.nodeOf(command_).row.path,
                       .what = store.stage == spv::ExecutionModelGLCompute
                                   ? "thread"
                                   : stageName(static_cast<VkShaderStageFlagBits>(1U << store.stage)),
                       .file = store.file,
                       .line = store.line,
                       .isAtomic = store.isAtomic};
    if (const std::optional<Pick> pick = pickOf(store))
        write.moment = momentOf(*pick, store.step);
    return write;
}

} // namespace reticle
