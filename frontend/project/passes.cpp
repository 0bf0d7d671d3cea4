#include "frontend/project/passes.h"

#include "frontend/bare/full_screen.h"

namespace reticle::project {
namespace {

void checkWorkCount(uint64_t count) {
    constexpr uint64_t most = 1U << 20;
    if (count > most)
        fail("too-large", "the frames to run have at least {} draws and dispatches, and the limit is {}",
             count, most);
}

const Connection* firstWrittenImage(const WorkProgram& program) {
    const auto found = std::ranges::find_if(program.connections, [](const Connection& connection) {
        return connection.writes() && connection.resource.descriptor == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    });
    return found == program.connections.end() ? nullptr : &*found;
}

VkRect2D inStoredRows(VkRect2D seen, uint32_t height, bool bottomUp) {
    if (bottomUp)
        seen.offset.y = static_cast<int32_t>(height - seen.extent.height) - seen.offset.y;
    return seen;
}

void limitArea(const WorkProgram& program, Extent size, Draw& draw) {
    const WorkSpec& spec = program.spec;
    if (spec.viewport) {
        const auto [corner, extent] = inStoredRows(*spec.viewport, size[1], program.bottomUp);
        draw.viewports = {
            {float(corner.x), float(corner.y), float(extent.width), float(extent.height), 0, 1}};
    }
    if (spec.scissor) {
        const auto [corner, extent] = *spec.scissor;
        if (corner.x + extent.width > size[0] || corner.y + extent.height > size[1])
            fail("bad-input", "the scissor does not lie within the {}x{} pixels of the pass", size[0],
                 size[1]);
        draw.scissors = {inStoredRows(*spec.scissor, size[1], program.bottomUp)};
    }
}

// A target that the fragment shader has no output for is left as it is.
std::vector<VkPipelineColorBlendAttachmentState> blendsFor(const PassSpec& pass, const WorkProgram& program) {
    const LoadedStage* fragment = program.find(VK_SHADER_STAGE_FRAGMENT_BIT);
    auto blends = fragment != nullptr ? writeMasksFor(fragment->reflection)
                                      : std::vector<VkPipelineColorBlendAttachmentState>();
    blends.resize(pass.colors.size());
    for (VkPipelineColorBlendAttachmentState& blend : blends) {
        const VkColorComponentFlags written =
            std::exchange(blend, program.spec.state.blend.attachments.front()).colorWriteMask;
        blend.colorWriteMask &= written;
    }
    return blends;
}

} // namespace

Passes::Passes(const Context& context, Resources& resources)
    : context_(context), frame_(context.loaded.frame), resources_(resources),
      programs_(compilePrograms(context)) {
    for (size_t index = 0; index < programs_.size(); ++index) {
        const PassSpec& pass = context.project.passes[index];
        resources.notePass(pass, programs_[index]);
        const ImageShape shape = resources.shapeOfPass(pass);
        cameras_.notePass(pass, {shape.width, shape.height});
    }
}

void Passes::checkFrameCount(uint64_t frames) const {
    uint64_t count = 0;
    for (const std::vector<WorkProgram>& programs : programs_)
        count += programs.size();
    checkWorkCount(count * frames);
}

std::optional<Located> Passes::lastTarget() const {
    for (size_t index = programs_.size(); index-- > 0;) {
        if (const PassSpec& pass = context_.project.passes[index]; !pass.colors.empty())
            return pass.colors.front();
        if (const Connection* image = firstWrittenImage(programs_[index].front()))
            return image->source;
    }
    return std::nullopt;
}

bool Passes::leavesOpaque(const std::string& target) const {
    for (size_t index = programs_.size(); index-- > 0;)
        if (std::ranges::count(context_.project.passes[index].colors, target, &Located::text) != 0)
            return programs_[index].back().stages.back().dialect == Dialect::Shadertoy;
    return false;
}

PassInputs Passes::inputsFor(const PassSpec& pass, const WorkProgram& program, Extent size,
                             uint32_t frameNumber) {
    const size_t place = &program.spec - pass.work.data();
    PassInputs inputs{.label = pass.work.size() > 1 ? fmt::format("{}.{}", pass.name, place) : pass.name,
                      .size = size,
                      .invocations = uint64_t{size[0]} * size[1],
                      .automatic = automaticValues(context_.binder.options(), frameNumber, size),
                      .values = program.values};
    cameras_.feed(pass, program, size, inputs.automatic);
    for (const Connection& connection : program.connections)
        inputs.resources[connection.slot] = resources_.descriptorFor(connection, program.bottomUp);
    return inputs;
}

void Passes::addDispatch(const PassSpec& pass, const WorkProgram& program, uint32_t frameNumber) {
    const WorkSpec& spec = program.spec;
    const Connection* image = firstWrittenImage(program);
    const Extent size = image != nullptr ? resources_.sizeOfTarget(image->source) : context_.size;
    const std::array<uint32_t, 3> threads =
        spec.threads.value_or(image != nullptr ? std::array{size[0], size[1], 1U} : std::array{1U, 1U, 1U});
    PassInputs inputs = inputsFor(pass, program, size, frameNumber);
    Dispatch dispatch;
    for (size_t axis = 0; axis < threads.size(); ++axis) {
        const uint32_t side = std::max(program.stages.front().reflection.workgroupSize[axis], 1U);
        dispatch.groups[axis] = spec.groups ? (*spec.groups)[axis] : (threads[axis] - 1) / side + 1;
    }
    inputs.invocations = invocationCount(program.stages.front(), dispatch.groups);
    PipelineId& pipeline = pipelines_[&spec];
    if (!pipeline)
        pipeline = frame_.add(Pipeline{spec.name, {program.stages.front().stage}});
    dispatch.pipeline = pipeline;
    dispatch.inputs = context_.binder.bind(program.stages, inputs);
    frame_.commands.push_back({std::move(dispatch), spec.name});
}

PipelineId Passes::graphicsPipeline(const PassSpec& pass, WorkProgram& program) {
    const WorkSpec& spec = program.spec;
    PipelineId& id = pipelines_[&spec];
    if (id)
        return id;
    const ImageShape shape = resources_.shapeOfPass(pass);
    Pipeline pipeline = spec.state;
    pipeline.label = pass.name == spec.name ? pass.name : pass.name + "." + spec.name;
    if (program.find(VK_SHADER_STAGE_VERTEX_BIT) == nullptr)
        program.stages.insert(
            program.stages.begin(),
            fullScreenVertexStage(context_.binder, program.stages.front(), {shape.width, shape.height}));
    else if (program.bottomUp) // Its picture is stored upside down, which reverses every triangle.
        pipeline.raster.frontFace = spec.state.raster.frontFace == VK_FRONT_FACE_CLOCKWISE
                                        ? VK_FRONT_FACE_COUNTER_CLOCKWISE
                                        : VK_FRONT_FACE_CLOCKWISE;
    for (const LoadedStage& stage : program.stages)
        pipeline.stages.push_back(stage.stage);
    meshes_.layOutVertices(program, pipeline.vertexInput);
    if (program.find(VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) != nullptr)
        pipeline.vertexInput.topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    pipeline.multisample.samples = shape.samples;
    pipeline.blend.attachments = blendsFor(pass, program);

    DepthStencilState& tests = pipeline.depthStencil;
    const bool hasDepth = pass.depth || pass.wantsDepth;
    if (!hasDepth && (tests.stencilTest || (spec.setsDepthTest && tests.depthTest)))
        fail("bad-input", "a depth or stencil test needs a pass with a 'depth'");
    if (pass.depth && tests.stencilTest &&
        !formatInfo(context_.project.images.at(pass.depth->text).format).hasStencil)
        fail("bad-input", "'{}' has no stencil; give it the format depth32f_stencil8", pass.depth->text);
    tests.depthTest &= hasDepth && (spec.setsDepthTest || !spec.isFullScreen());
    tests.depthWrite &= tests.depthTest;
    return id = frame_.add(std::move(pipeline));
}

void Passes::addDraws(const PassSpec& pass, WorkProgram& program, uint32_t frameNumber,
                      std::vector<Command>& draws) {
    const WorkSpec& spec = program.spec;
    const ImageShape shape = resources_.shapeOfPass(pass);
    Draw draw{.pipeline = graphicsPipeline(pass, program),
              .count = spec.vertices.value_or(3),
              .instances = spec.instances};
    const PassInputs inputs = inputsFor(pass, program, {shape.width, shape.height}, frameNumber);
    limitArea(program, inputs.size, draw);
    if (!spec.mesh) {
        draw.inputs = context_.binder.bind(program.stages, inputs);
        draws.push_back({std::move(draw), spec.name});
        return;
    }
    const std::vector<PartBuffers> parts = meshes_.partsFor(program);
    meshDraws_ += parts.size();
    checkWorkCount(meshDraws_);
    for (const PartBuffers& part : parts) {
        PassInputs own = inputs;
        if (parts.size() > 1)
            own.label += fmt::format(".{}", &part - parts.data());
        own.automatic["baseColor"].assign(part.baseColor.begin(), part.baseColor.end());
        own.resources[baseColorTextureName] = {.image = {part.baseColorTexture}};
        draw.inputs = context_.binder.bind(program.stages, own);
        draw.vertexBuffers = {{part.vertices}};
        draw.indices = {part.indices};
        draw.count = std::min(spec.vertices.value_or(UINT32_MAX), part.indexCount);
        draws.push_back({draw, part.name.empty() ? spec.name : spec.name + "." + part.name});
    }
}

void Passes::add(size_t index, uint32_t frameNumber) {
    const PassSpec& pass = context_.project.passes[index];
    std::vector<WorkProgram>& programs = programs_[index];
    resources_.beginPass(pass, programs);
    if (pass.work.front().isCompute())
        return context_.project.atLine(pass.line, [&] { addDispatch(pass, programs.front(), frameNumber); });

    // Binding adds commands of its own, which must come before the pass.
    std::vector<Command> draws;
    for (WorkProgram& program : programs)
        context_.project.atLine(program.spec.line, [&] { addDraws(pass, program, frameNumber, draws); });
    BeginPass begin = resources_.attachTargets(pass, programs.front().bottomUp);
    frame_.commands.push_back({std::move(begin), pass.name});
    std::ranges::move(draws, std::back_inserter(frame_.commands));
    frame_.commands.push_back({EndPass{}});
}

} // namespace reticle::project
