#include "frontend/edit/edits.h"

#include "base/files.h"
#include "frontend/dialect/detect.h"
#include "frontend/edit/decompile.h"
#include "frontend/edit/fit.h"
#include "frontend/inputs/reflect.h"
#include "frontend/module/embedded_source.h"
#include "frontend/preprocessor/source_set.h"

#include <algorithm>
#include <set>

namespace reticle {
namespace {

class FrameEditor {
public:
    FrameEditor(LoadedSource& loaded, const SourceOptions& options, SourceCache& cache)
        : loaded_(loaded), frame_(loaded.frame), options_(options), cache_(cache) {}

    void apply(ShaderEdit& edit) {
        const auto isTheOne = [&](const Pipeline& pipeline) {
            return pipeline.label == edit.pipelineLabel && pipeline.find(edit.stage) != nullptr;
        };
        if (edit.pipeline.index >= frame_.pipelines.size() || !isTheOne(frame_[edit.pipeline])) {
            const auto found = std::ranges::find_if(frame_.pipelines, isTheOne);
            if (found == frame_.pipelines.end()) {
                loaded_.notices.push_back({edit.file, 0, "the shader that this replaced is gone", false});
                edit.result = {};
                return;
            }
            edit.pipeline = {static_cast<uint32_t>(found - frame_.pipelines.begin())};
        }
        CompileRequest request = readShaderFile(edit.file, options_);
        request.dialect = std::nullopt;
        watch(edit.file);
        edit.result = replace(edit.pipeline, edit.stage, std::move(request), options_);
    }

    // A source that the loader compiled has its unsaved text already.
    void applyUnsavedText(std::span<ShaderEdit> edits) {
        for (uint32_t pipeline = 0; pipeline < frame_.pipelines.size(); pipeline++) {
            for (const PipelineStage& stage : frame_.pipelines[pipeline].stages) {
                const ShaderId before = stage.shader;
                if (const std::vector<SourceFile> typed = typedSourcesOf(stage); !typed.empty())
                    recompile({pipeline}, stage, typed);
                for (ShaderEdit& edit : edits)
                    edit.result = edit.result == before ? stage.shader : edit.result;
            }
        }
    }

    void dropReplacedSources() {
        for (const Pipeline& pipeline : frame_.pipelines)
            for (const PipelineStage& stage : pipeline.stages)
                replaced_.erase(stage.shader.index);
        for (const uint32_t index : replaced_)
            frame_.shaders[index].sources.clear();
    }

private:
    void watch(const std::string& path) {
        if (!path.empty() && std::ranges::count(loaded_.files, path) == 0)
            loaded_.files.push_back(path);
    }

    // Empty when the user has typed in none of them.
    std::vector<SourceFile> typedSourcesOf(const PipelineStage& stage) const {
        std::vector<SourceFile> files = frame_[stage.shader].sources;
        if (files.empty())
            files.push_back({decompiledName(frame_, stage)});
        bool isTyped = false;
        for (SourceFile& file : files) {
            const auto unsaved = options_.unsavedText.find(file.path.empty() ? file.name : file.path);
            if (unsaved == options_.unsavedText.end())
                continue;
            const std::string text =
                file.path.empty() ? unsaved->second : readSource(file.path, options_).text;
            isTyped |= std::exchange(file.text, text) != text;
        }
        return isTyped ? files : std::vector<SourceFile>();
    }

    void recompile(PipelineId pipeline, const PipelineStage& stage, const std::vector<SourceFile>& files) {
        const Shader& shader = frame_[stage.shader];
        CompileRequest request{.source = files[0], .includes = std::vector(files.begin() + 1, files.end())};
        SourceOptions options = options_;
        if (!shader.sources.empty()) {
            const EmbeddedSource embedded = embeddedSourceOf(shader.spirv);
            options.defines.insert(options.defines.begin(), embedded.defines.begin(), embedded.defines.end());
            request.dialect = std::nullopt;
            if (embedded.language != ShaderLanguage::Other)
                request.language = embedded.language;
            if (embedded.language == ShaderLanguage::Hlsl)
                request.entry = embedded.entryFunction;
        }
        replace(pipeline, stage.stage, std::move(request), options);
    }

    std::map<std::string, uint32_t> locationsBefore(const Pipeline& pipeline,
                                                    VkShaderStageFlagBits stage) const {
        const PipelineStage* previous = nullptr;
        for (const PipelineStage& other : pipeline.stages)
            if (other.stage < stage && (previous == nullptr || other.stage > previous->stage))
                previous = &other;
        if (previous == nullptr || frame_[previous->shader].sources.empty())
            return {};
        return outputLocations(reflect(frame_[previous->shader].spirv, *previous));
    }

    ShaderId replace(PipelineId pipeline, VkShaderStageFlagBits stage, CompileRequest request,
                     const SourceOptions& options) {
        const PipelineStage old = *frame_[pipeline].find(stage);
        request.stage = stage;
        request.likelyEntry = old.entry;
        request.inputLocations = locationsBefore(frame_[pipeline], stage);
        CompiledShader compiled = cache_.shader(request, options);
        if (compiled.hasRegisters && misfitOf(compiled, frame_, pipeline))
            compiled = cache_.withSeparateRegisters({compiled}).front();

        const uint64_t module = frame_[old.shader].spirv.identity();
        const ShaderId added = frame_.add(compiled.shader);
        for (uint32_t index = 0; index < frame_.pipelines.size(); index++) {
            for (PipelineStage& user : frame_.pipelines[index].stages) {
                if (user.stage != stage || user.entry != old.entry ||
                    frame_[user.shader].spirv.identity() != module)
                    continue;
                if (const std::optional<std::string> misfit = misfitOf(compiled, frame_, {index}))
                    failAt("interface-mismatch", request.source.name, 0,
                           fmt::format("this {} shader does not fit the pipeline: {}", nameOfStage(stage),
                                       *misfit));
                replaced_.insert(std::exchange(user.shader, added).index);
                user.entry = compiled.entry;
            }
        }
        loaded_.notices.insert(loaded_.notices.end(), compiled.warnings.begin(), compiled.warnings.end());
        for (const SourceFile& file : compiled.shader.sources)
            watch(file.path);
        if (request.includes || request.module)
            for (const SourceFile& file : compiled.shader.sources)
                loaded_.editable.push_back(file.name);
        return added;
    }

    LoadedSource& loaded_;
    Frame& frame_;
    const SourceOptions& options_;
    SourceCache& cache_;
    std::set<uint32_t> replaced_;
};

// Stops and breakpoints know a file only by its name, and an engine may call every shader "main.hlsl".
void separateNamesakes(LoadedSource& loaded) {
    std::map<std::string, const std::string*> texts;
    const std::set<std::string> editable(loaded.editable.begin(), loaded.editable.end());
    for (Shader& shader : loaded.frame.shaders) {
        for (SourceFile& file : shader.sources) {
            std::string name = file.name;
            for (int count = 2; *texts.try_emplace(name, &file.text).first->second != file.text; count++)
                name = count == 2 && !file.path.empty() && file.path != name
                           ? file.path
                           : fmt::format("{}~{}", file.name, count);
            if (name == file.name)
                continue;
            if (editable.contains(file.name))
                loaded.editable.push_back(name);
            shader.spirv = withFileRenamed(shader.spirv, std::exchange(file.name, name), name);
        }
    }
}

} // namespace

void applyEdits(LoadedSource& loaded, std::span<ShaderEdit> edits, const SourceOptions& options,
                SourceCache& cache) {
    FrameEditor editor(loaded, options, cache);
    for (ShaderEdit& edit : edits)
        editor.apply(edit);
    editor.dropReplacedSources();
    separateNamesakes(loaded);
    if (!options.unsavedText.empty())
        editor.applyUnsavedText(edits);
    editor.dropReplacedSources();
    cache.dropUnused();
}

} // namespace reticle
