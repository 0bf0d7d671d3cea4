#include "frontend/amber/amber.h"

#include "frame/validate/validate.h"
#include "frontend/amber/amber_reader.h"
#include "frontend/amber/bind.h"
#include "frontend/amber/probes.h"
#include "frontend/amber/shaders.h"
#include "frontend/amber/vkscript_reader.h"

namespace reticle {
namespace amber {
namespace {

bool haveSameTargets(const Framebuffer& one, const Framebuffer& other) {
    return one.colors == other.colors && one.depthStencil == other.depthStencil &&
           one.resolves == other.resolves;
}

bool mayWrite(const ShaderInputs& inputs) {
    return std::ranges::any_of(inputs.descriptors, [](const DescriptorBinding& binding) {
        return binding.type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ||
               binding.type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ||
               binding.type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    });
}

// An expectation keeps a copy of this buffer's type.
BufferRef subjectIn(const BufferComparison& comparison) {
    return comparison.buffers[0];
}

BufferRef subjectIn(const auto& probe) {
    return probe.buffer;
}

// Draws that follow one another into the same targets share a pass.
class FrameBuilder {
public:
    FrameBuilder(const Script& script, const SourceOptions& options, SourceCache& cache)
        : script_(script), compiler_{script, options, cache, loaded_}, budget_(script.budget),
          storage_(script, frame_, budget_) {}

    LoadedSource build() && {
        try {
            addEverything();
        } catch (const Error& error) {
            if (!error.diagnostics().empty())
                throw;
            failAt(error.code().c_str(), script_.file.name, line_, error.what());
        }
        return std::move(loaded_);
    }

private:
    void addEverything() {
        loaded_.notices = script_.notices;
        loaded_.files = script_.dataFiles;
        loaded_.files.insert(loaded_.files.begin(), script_.file.path);
        frame_.device = script_.device;
        for (const ScriptPipeline& pipeline : script_.pipelines)
            for (const AttachedShader& attached : pipeline.shaders)
                shaderOf(attached);

        frame_.commands = {{Submit{}}, {BeginCommandBuffer{}}};
        for (const Step& step : script_.steps) {
            line_ = step.line;
            std::visit([this](const auto& action) { add(action); }, step.action);
            addTransfers();
        }
        endPass();
        if (shown_) {
            const ResourceId image = storage_.image(shown_, Use::Read);
            addTransfers();
            frame_.commands.push_back({Present{image}, script_[shown_].name});
        }
        line_ = 0;
        validateFrame(frame_);
    }

    void add(const CopyStep& copy) { storage_.copy(copy); }
    void add(const WriteStep& write) { storage_.write(write); }
    void add(const RunClear& clear) { beginPass(script_[clear.pipeline], clear.values); }

    void add(const RunCompute& compute) {
        const ScriptPipeline& pipeline = script_[compute.pipeline];
        const PipelineId id = pipelineOf(compute.pipeline, {}, false);
        Dispatch dispatch{id, inputsOf(pipeline, id), compute.groups};
        endPass();
        addTransfers();
        frame_.commands.push_back({std::move(dispatch), pipeline.name});
    }

    void add(const RunArrays& arrays) {
        Draw draw;
        draw.pipeline = pipelineOf(arrays.pipeline, bindArrays(script_, arrays, storage_, draw), false);
        addDraw(script_[arrays.pipeline], std::move(draw));
    }

    void add(const RunRectangle& rectangle) {
        const ScriptPipeline& pipeline = script_[rectangle.pipeline];
        constexpr uint64_t vertexBytes = 2 * sizeof(float);
        ResourceId& buffer = rectangles_[line_];
        if (!buffer) {
            if (rectangle.cells)
                budget_.spend(6 * vertexBytes * (*rectangle.cells)[0] * (*rectangle.cells)[1]);
            const std::vector<float> vertices = rectangleVertices(rectangle, pipeline.framebuffer.size);
            buffer = frame_.add(Resource{
                .label = fmt::format("{}{}", rectangle.cells ? "grid" : "rectangle", rectangles_.size() - 1),
                .size = vertices.size() * sizeof(float),
                .contents = Blob::copyOf(vertices)});
        }
        VertexInputState input = pipeline.state.vertexInput;
        input.bindings = {{.stride = vertexBytes}};
        input.attributes = {{.format = VK_FORMAT_R32G32_SFLOAT}};
        input.topology =
            rectangle.cells ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
        if (rectangle.asPatch) {
            input.topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
            input.patchControlPoints = 4;
        }
        addDraw(pipeline, {.pipeline = pipelineOf(rectangle.pipeline, input, true),
                           .vertexBuffers = {{buffer}},
                           .count = static_cast<uint32_t>(frame_[buffer].size / vertexBytes)});
    }

    template <class Claim>
    void add(const Claim& claim) {
        endPass();
        budget_.spend(2 * script_[subjectIn(claim)].type.scalars.size() * sizeof(Scalar));
        Expectation& expectation = loaded_.expectations.emplace_back(expectationOf(claim, script_, storage_));
        expectation.file = script_.file.name;
        expectation.line = line_;
        expectation.commandsRun = frame_.commands.size();
    }

    ShaderInputs inputsOf(const ScriptPipeline& pipeline, PipelineId id) {
        for (const auto& [place, binding] : pipeline.bindings)
            budget_.spend(sizeof(DescriptorBinding) + binding.elements.size() * sizeof(Descriptor));
        return bindInputs(script_, pipeline, bindingNames_[id.index], storage_);
    }

    void addDraw(const ScriptPipeline& pipeline, Draw draw) {
        draw.inputs = inputsOf(pipeline, draw.pipeline);
        if (pipeline.viewport)
            draw.viewports = {*pipeline.viewport};
        beginPass(pipeline, std::nullopt);
        const bool writes = mayWrite(draw.inputs);
        frame_.commands.push_back({std::move(draw), pipeline.name});
        // A device orders such writes only between passes.
        if (writes)
            endPass();
    }

    void beginPass(const ScriptPipeline& pipeline, const std::optional<ClearValues>& clear) {
        const Framebuffer& framebuffer = pipeline.framebuffer;
        BeginPass pass = bindTargets(script_, framebuffer, clear, storage_);
        addTransfers();
        if (!clear && openTargets_ != nullptr && haveSameTargets(*openTargets_, framebuffer))
            return;
        endPass();
        openTargets_ = &framebuffer;
        shown_ = framebuffer.resolves.empty() ? framebuffer.colors.begin()->second.buffer
                                              : framebuffer.resolves.front().buffer;
        frame_.commands.push_back({std::move(pass), pipeline.name});
    }

    void endPass() {
        if (std::exchange(openTargets_, nullptr) != nullptr)
            frame_.commands.push_back({EndPass{}});
    }

    void addTransfers() {
        for (Command& command : storage_.takeCommands()) {
            endPass();
            frame_.commands.push_back(std::move(command));
        }
    }

    ShaderId shaderOf(const AttachedShader& attached) {
        ShaderId& shader = shaders_[{attached.shader, attached.optimizations}];
        if (!shader) {
            // Each has the whole script as its source.
            budget_.spend(script_.file.text.size());
            shader = frame_.add(compiler_.compile(attached));
        }
        return shader;
    }

    // The topology and the vertices' layout come with the draw, so one of the script's may make several.
    PipelineId pipelineOf(PipelineRef ref, const VertexInputState& input, bool drawsRectangle) {
        PipelineId& id = pipelines_[{ref, input.topology, drawsRectangle}];
        if (id)
            return id;
        const ScriptPipeline& declared = script_[ref];
        Pipeline pipeline = declared.isCompute ? Pipeline{} : graphicsState(declared);
        pipeline.label = declared.name;
        pipeline.vertexInput = input;
        for (const AttachedShader& attached : declared.shaders) {
            const ShaderId shader = pipeline.stages.emplace_back(attached.stage).shader = shaderOf(attached);
            checkEntryPoint(frame_[shader], attached.stage);
        }
        std::ranges::sort(pipeline.stages, {}, &PipelineStage::stage);
        if (pipeline.find(declared.isCompute ? VK_SHADER_STAGE_COMPUTE_BIT : VK_SHADER_STAGE_VERTEX_BIT) ==
            nullptr)
            fail("bad-input", "the pipeline '{}' has no {} shader", declared.name,
                 declared.isCompute ? "compute" : "vertex");
        bindingNames_.push_back(bindingNamesOf(frame_, pipeline));
        return id = frame_.add(std::move(pipeline));
    }

    Pipeline graphicsState(const ScriptPipeline& declared) const {
        const auto& [lastLocation, lastTarget] = *declared.framebuffer.colors.rbegin();
        Pipeline pipeline = declared.state;
        pipeline.blend.attachments.assign(lastLocation + 1, declared.state.blend.attachments.front());
        pipeline.multisample.samples = script_[lastTarget.buffer].shape.samples;
        return pipeline;
    }

    const Script& script_;
    LoadedSource loaded_;
    ShaderCompiler compiler_;
    Frame& frame_ = loaded_.frame;
    Budget budget_;
    Storage storage_;
    std::map<std::pair<ShaderRef, std::vector<std::string>>, ShaderId> shaders_;
    std::map<std::tuple<PipelineRef, VkPrimitiveTopology, bool>, PipelineId> pipelines_;
    std::vector<BindingNames> bindingNames_; // By pipeline of the frame.
    std::map<int, ResourceId> rectangles_;   // By line.
    const Framebuffer* openTargets_ = nullptr;
    BufferRef shown_;
    int line_ = 0;
};

} // namespace
} // namespace amber

LoadedSource loadAmber(const SourceFile& file, const SourceOptions& options, SourceCache& cache) {
    if (!options.values.empty() || !options.textures.empty() || !options.buffers.empty())
        failAt("bad-input", file.name, 0,
               "a script holds its own inputs, and takes no --set, --texture or --buffer");
    const amber::Script script =
        file.text.starts_with("#!amber") ? amber::readAmberScript(file) : amber::readVkScript(file);
    return amber::FrameBuilder(script, options, cache).build();
}

} // namespace reticle
