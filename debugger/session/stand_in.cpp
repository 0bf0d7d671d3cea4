// The sources that the user sees: the frame's own, and what stands in for those that are missing.
#include "debugger/session/state.h"
#include "debugger/stand_in/agreement.h"

#include <algorithm>

namespace reticle {
namespace {

// A copy, in which only that pipeline's stage differs.
std::shared_ptr<Frame> frameWith(const Frame& frame, PipelineId pipeline, VkShaderStageFlagBits stage,
                                 const StandIn& standIn) {
    auto copy = std::make_shared<Frame>(frame);
    const ShaderId shader = copy->add(standIn.shader);
    for (PipelineStage& each : copy->pipelines[pipeline.index].stages) {
        if (each.stage == stage) {
            each.shader = shader;
            each.entry = standIn.entry;
        }
    }
    return copy;
}

const PipelineStage& stageOfLaunch(const Frame& frame, PipelineId pipeline, const Launch& launch) {
    // The stages' bits are in the order of SPIR-V's execution models.
    return *frame[pipeline].find(static_cast<VkShaderStageFlagBits>(1U << launch.program->interface.stage));
}

StandInNote noteOn(const Agreement& agreement) {
    const std::string what = "this is GLSL that SPIRV-Cross decompiled";
    switch (agreement.verdict) {
    case Agreement::Verdict::Same: return {what + "; for this invocation it gives the module's own results"};
    case Agreement::Verdict::Unknown:
        return {fmt::format("{}; it was not checked against the module, since {}", what, agreement.detail)};
    case Agreement::Verdict::Different: break;
    }
    return {fmt::format(
                "{}, and its results differ from the module's: {}; --no-decompile steps the module itself",
                what, agreement.detail),
            true};
}

} // namespace

std::optional<PipelineId> Session::State::currentPipeline(VkShaderStageFlags stages) const {
    const TreeNode& node = *spot({}).node;
    for (size_t command = node.end; command-- > node.begin;)
        if (const std::optional<ShaderWork> work = shaderWorkOf(frame().commands[command].action))
            for (const PipelineStage& stage : frame()[work->pipeline].stages)
                if ((stage.stage & stages) != 0)
                    return work->pipeline;
    return std::nullopt;
}

const Shader& Session::State::shownShader(const Frame& frame, const PipelineStage& stage) {
    const StandIn* const standIn = standIns.of(frame, stage, options.source.decompile);
    if (standIn == nullptr)
        return frame[stage.shader];
    if (standIn->isDecompiled && std::ranges::count(loaded->editable, standIn->shader.label) == 0)
        loaded->editable.push_back(standIn->shader.label);
    return standIn->shader;
}

const Shader& Session::State::steppedShader() {
    const Launch& launch = stepper().timeline().launch();
    const PipelineId pipeline = shaderWorkOf(frame().commands[picked->command].action)->pipeline;
    return shownShader(frame(), stageOfLaunch(frame(), pipeline, launch));
}

std::vector<const Shader*> Session::State::shownShaders() {
    const Frame& all = frame();
    std::vector<const Shader*> shaders;
    if (const std::optional<PipelineId> current = currentPipeline(VK_SHADER_STAGE_ALL)) {
        if (visitedPipelines.insert(current->index).second)
            code.reset();
        const PipelineStage& last =
            *std::ranges::max_element(all[*current].stages, {}, &PipelineStage::stage);
        if (spot({}).node->isCommand() || all[last.shader].sources.empty())
            shaders.push_back(&shownShader(all, last));
    }
    for (const Shader& shader : all.shaders)
        shaders.push_back(&shader);
    for (const uint32_t pipeline : visitedPipelines)
        if (pipeline < all.pipelines.size())
            for (const PipelineStage& stage : all.pipelines[pipeline].stages)
                shaders.push_back(&shownShader(all, stage));
    std::set<const Shader*> seen;
    std::erase_if(shaders, [&](const Shader* shader) {
        return shader->sources.empty() || !seen.insert(shader).second;
    });
    return shaders;
}

std::vector<SourceFile> Session::State::files() {
    std::vector<SourceFile> files;
    std::set<std::string_view> names;
    for (const Shader* const shader : shownShaders())
        for (const SourceFile& file : shader->sources)
            if (names.insert(file.name).second)
                files.push_back(file);
    return files;
}

Frame Session::State::frameWithSources(size_t begin, size_t end) {
    Frame shown = frame();
    std::set<PipelineId> pipelines;
    for (size_t command = begin; command < end; ++command)
        if (const std::optional<ShaderWork> work = shaderWorkOf(shown.commands[command].action))
            pipelines.insert(work->pipeline);
    std::map<const StandIn*, ShaderId> added;
    for (const PipelineId pipeline : pipelines) {
        for (PipelineStage& stage : shown.pipelines[pipeline.index].stages) {
            progress.throwIfCancelled();
            const StandIn* const standIn = standIns.of(frame(), stage, options.source.decompile);
            if (standIn == nullptr)
                continue;
            if (!added.contains(standIn))
                added[standIn] = shown.add(standIn->shader);
            stage.shader = added[standIn];
            stage.entry = standIn->entry;
            if (visitedPipelines.insert(pipeline.index).second)
                code.reset();
        }
    }
    return shown;
}

const CodeMap& Session::State::codeMap() {
    const std::vector<const Shader*> shaders = shownShaders();
    if (!code) {
        Frame shown;
        for (const Shader* const shader : shaders)
            shown.add(*shader);
        code.emplace(shown);
    }
    return *code;
}

Launch Session::State::launchShown(const Frame& frame, size_t command, const Launcher& launchIn,
                                   StandInNote& note) {
    Launch original = launchIn(frame);
    const PipelineId pipeline = shaderWorkOf(frame.commands[command].action)->pipeline;
    if (visitedPipelines.insert(pipeline.index).second)
        code.reset();
    const PipelineStage& stage = stageOfLaunch(frame, pipeline, original);
    const auto launchWith = [&](const StandIn& standIn) {
        const std::shared_ptr<Frame> shown = frameWith(frame, pipeline, stage.stage, standIn);
        Launch launch = launchIn(*shown);
        launch.shader = stage.shader;
        launch.memory = std::make_shared<std::array<std::shared_ptr<void>, 2>>(
            std::array<std::shared_ptr<void>, 2>{shown, std::move(launch.memory)});
        return launch;
    };
    const StandIn* standIn = standIns.of(frame, stage, options.source.decompile);
    if (standIn == nullptr)
        return original;
    if (standIn->isDecompiled) {
        try {
            note = noteOn(compareRuns(std::move(original), launchWith(*standIn),
                                      options.maxSteps.value_or(defaultMaxSteps), progress));
            return launchWith(*standIn);
        } catch (const Error& error) {
            if (error.code() == "cancelled")
                throw;
            standIn = &standIns.giveUpOn(frame, stage,
                                         fmt::format("its decompiled GLSL does not run: {}", error.what()));
            code.reset();
        }
    }
    if (!standIn->failure.empty())
        note = {
            fmt::format("this is the module's disassembly, since it has no source and {}", standIn->failure)};
    return launchWith(*standIn);
}

} // namespace reticle
