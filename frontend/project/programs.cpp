#include "frontend/project/programs.h"

#include "frontend/project/names.h"

#include <set>

namespace reticle::project {
namespace {

bool takesImage(const ShaderResource& resource) {
    return resource.descriptor <= VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ||
           resource.descriptor == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
}

// Those of an array with no size are the first, and any that the pass names.
std::set<uint32_t> elementsOf(const ShaderResource& resource, const WorkSpec& spec) {
    constexpr uint32_t mostElements = 65536; // The binder refuses more.
    std::set<uint32_t> elements{0};
    for (uint32_t index = 1; index < std::min(resource.count, mostElements); ++index)
        elements.insert(index);
    for (const auto& [name, source] : spec.bindings)
        for (const std::string& own : namesOf(resource, 0))
            if (resource.count == 0 && name.starts_with(own + "["))
                elements.insert(std::strtoul(name.c_str() + own.size() + 1, nullptr, 10));
    return elements;
}

// A project's key that is handed down to several shaders, of which one should take it.
struct Offer {
    bool taken = false;
    bool respelled = false; // Taken in another letter case.
    std::vector<std::string> alternatives;
};

std::vector<std::string> uniformNames(const WorkProgram& program) {
    std::vector<std::string> names;
    for (Field& field : program.uniforms())
        names.push_back(std::move(field.name));
    return names;
}

class ProgramCompiler {
public:
    explicit ProgramCompiler(const Context& context) : context_(context), project_(context.project) {}

    WorkProgram compile(const WorkSpec& spec) {
        checkStages(spec);
        WorkProgram program{spec};
        for (const auto& [name, value] : spec.uniforms)
            program.values.push_back({name, value.text});
        std::vector<CompiledShader> shaders;
        for (const auto& [stage, file] : spec.shaders)
            shaders.push_back(
                compileStage(program, stage, file, shaders.empty() ? nullptr : &shaders.back()));
        for (const CompiledShader& shader : context_.cache.withSeparateRegisters(std::move(shaders))) {
            program.stages.push_back(addStage(program, shader));
            program.bottomUp |= program.stages.back().dialect != Dialect::Vulkan;
        }
        checkUniforms(program);
        connect(program);
        return program;
    }

    // A name that no shader has exactly goes to the uniform that has it in another letter case.
    void respellUniforms(WorkProgram& program) {
        std::optional<NameIndex> known;
        for (NamedText& value : program.values) {
            const int line = program.spec.uniforms.at(value.name).line;
            Offer& offer = offers_.at({line, value.name});
            if (offer.taken)
                continue;
            if (!known)
                known.emplace(uniformNames(program));
            const std::string declared = known->declared(value.name);
            if (!program.spec.uniforms.contains(declared)) {
                value.name = declared;
                offer.respelled = true;
            }
        }
    }

    void warnOfUnused() const {
        constexpr int mostWarnings = 100;
        int warnings = 0;
        for (const auto& [place, offer] : offers_)
            if (!offer.taken && !offer.respelled && ++warnings <= mostWarnings)
                context_.warn(place.first, fmt::format("no shader here has '{}'{}", place.second,
                                                       suggestion(place.second, offer.alternatives)));
    }

private:
    void checkStages(const WorkSpec& spec) const {
        const auto has = [&](VkShaderStageFlagBits stage) { return spec.shaders.contains(stage); };
        if (spec.shaders.empty())
            project_.fail(spec.line, "'{}' needs a 'fragment', 'vertex' or 'compute' shader", spec.name);
        const bool isAlone =
            spec.shaders.size() == 1 && (spec.isCompute() || has(VK_SHADER_STAGE_FRAGMENT_BIT));
        if (!has(VK_SHADER_STAGE_VERTEX_BIT) && !(isAlone && spec.isFullScreen()))
            project_.fail(spec.line, "'{}' needs a 'vertex' shader", spec.name);
        if (has(VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) != has(VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT))
            project_.fail(spec.line, "'{}' needs both 'tess_control' and 'tess_evaluation'", spec.name);
    }

    CompiledShader compileStage(const WorkProgram& program, VkShaderStageFlagBits stage, const Located& file,
                                const CompiledShader* previous) {
        SourceOptions options = context_.binder.options();
        for (const auto& [name, value] : program.spec.defines)
            if (std::ranges::count(options.defines, name, &NamedText::name) == 0)
                options.defines.push_back({name, value.text});
        CompileRequest request = readShaderFile(project_.locate(file), options);
        context_.binder.addFile(request.source.path);
        request.stage = stage;
        request.dialect = program.spec.dialect;
        if (const auto entry = program.spec.entries.find(stage); entry != program.spec.entries.end())
            request.entry = entry->second;
        request.source.name =
            file.text.starts_with('/') ? request.source.path : project_.nameOf(request.source.path);
        if (previous != nullptr)
            request.inputLocations = outputLocationsOf(*previous);
        return context_.cache.shader(request, options);
    }

    const std::map<std::string, uint32_t>& outputLocationsOf(const CompiledShader& compiled) {
        const auto [known, isNew] = locations_.try_emplace(compiled.shader.spirv.identity());
        if (isNew)
            known->second =
                outputLocations(reflect(compiled.shader.spirv, {compiled.stage, {}, compiled.entry}));
        return known->second;
    }

    LoadedStage addStage(const WorkProgram& program, const CompiledShader& compiled) {
        // Draws share a shader, unless each may specialize it in its own way.
        const auto known = shared_.find(compiled.shader.spirv.identity());
        if (known != shared_.end() && known->second.reflection.constants.empty())
            return known->second;
        return shared_[compiled.shader.spirv.identity()] = project_.atLine(
                   program.spec.line, [&] { return context_.binder.addStage(compiled, program.values); });
    }

    Offer& offerOf(const std::string& name, int line, const std::vector<std::string>& alternatives) {
        constexpr size_t mostAlternatives = 256;
        Offer& offer = offers_[{line, name}];
        for (const std::string& alternative : alternatives)
            if (offer.alternatives.size() < mostAlternatives &&
                std::ranges::count(offer.alternatives, alternative) == 0)
                offer.alternatives.push_back(alternative);
        return offer;
    }

    void checkUniforms(const WorkProgram& program) {
        const std::vector<Field> uniforms = program.uniforms();
        const std::vector<std::string> names = uniformNames(program);
        for (const auto& entry : program.spec.uniforms) {
            const auto isTaken = [&](const LoadedStage& stage) { return hasValue(stage, entry.first); };
            offerOf(entry.first, entry.second.line, names).taken |=
                std::ranges::any_of(program.stages, isTaken);
            // A trial, so that a value that does not fit is blamed on its own line.
            if (const auto field = std::ranges::find(uniforms, entry.first, &Field::name);
                field != uniforms.end()) {
                Bytes scratch(field->offset + extentOf(*field));
                project_.atLine(entry.second.line, [&] { writeField(*field, entry.second.text, scratch); });
            }
        }
    }

    std::optional<Located> sourceOf(const WorkSpec& spec, const ShaderResource& resource, uint32_t index) {
        for (const std::string& name : namesOf(resource, index)) {
            if (const auto bound = spec.bindings.find(name); bound != spec.bindings.end()) {
                offers_[{bound->second.line, name}].taken = true;
                return bound->second;
            }
        }
        for (const std::string& name : {resource.name, resource.blockName})
            if (takesImage(resource) ? project_.images.contains(name) : project_.buffers.contains(name))
                return Located{name, spec.line};
        return sourceInOtherCase(spec, resource, index);
    }

    std::optional<Located> sourceInOtherCase(const WorkSpec& spec, const ShaderResource& resource,
                                             uint32_t index) {
        const NameIndex slots(namesIn(spec.bindings));
        for (const std::string& name : namesOf(resource, index)) {
            if (const auto bound = spec.bindings.find(slots.declared(name)); bound != spec.bindings.end()) {
                offers_[{bound->second.line, bound->first}].taken = true;
                return bound->second;
            }
        }
        for (const std::string& own : {resource.name, resource.blockName})
            if (const std::string name = (takesImage(resource) ? images_ : buffers_).declared(own);
                name != own && resource.descriptor != VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
                return Located{name, spec.line};
        return std::nullopt;
    }

    void connect(WorkProgram& program) {
        std::vector<std::string> labels;
        for (const LoadedStage& stage : program.stages) {
            for (const ShaderResource& resource : stage.reflection.resources) {
                labels.push_back(resource.label());
                if (resource.descriptor == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT)
                    failAt("unsupported", project_.file.name, program.spec.line,
                           fmt::format("a project has no input attachments; read '{}' with texelFetch",
                                       resource.name));
                for (const uint32_t index : elementsOf(resource, program.spec)) {
                    const std::optional<Located> source = sourceOf(program.spec, resource, index);
                    if (!source)
                        continue;
                    const std::vector<std::string> known =
                        takesImage(resource) ? namesIn(project_.images) : namesIn(project_.buffers);
                    if (std::ranges::count(known, source->text) == 0)
                        project_.fail(source->line, "there is no {} '{}'{}",
                                      takesImage(resource) ? "texture or target" : "buffer", source->text,
                                      suggestion(source->text, known));
                    program.connections.push_back({resource, namesOf(resource, index).front(), *source});
                }
            }
        }
        for (const auto& [name, source] : program.spec.bindings)
            offerOf(name, source.line, labels);
    }

    const Context& context_;
    const Description& project_;
    NameIndex images_{namesIn(project_.images)};
    NameIndex buffers_{namesIn(project_.buffers)};
    std::map<uint64_t, LoadedStage> shared_;
    std::map<uint64_t, std::map<std::string, uint32_t>> locations_;
    std::map<std::pair<int, std::string>, Offer> offers_; // By line and name.
};

} // namespace

const LoadedStage* WorkProgram::find(VkShaderStageFlagBits stage) const {
    const auto found =
        std::ranges::find(stages, stage, [](const LoadedStage& bound) { return bound.stage.stage; });
    return found == stages.end() ? nullptr : &*found;
}

std::vector<Field> WorkProgram::uniforms() const {
    std::vector<Field> fields;
    for (const LoadedStage& stage : stages) {
        for (const ShaderResource& resource : stage.reflection.resources)
            if (resource.descriptor == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
                std::ranges::move(leavesOf(resource.block), std::back_inserter(fields));
        if (stage.reflection.pushConstants)
            std::ranges::move(leavesOf(stage.reflection.pushConstants->block), std::back_inserter(fields));
    }
    return fields;
}

std::vector<std::vector<WorkProgram>> compilePrograms(const Context& context) {
    ProgramCompiler compiler(context);
    std::vector<std::vector<WorkProgram>> passes;
    for (const PassSpec& pass : context.project.passes) {
        std::vector<WorkProgram>& programs = passes.emplace_back();
        for (const WorkSpec& work : pass.work) {
            programs.push_back(compiler.compile(work));
            if (programs.back().bottomUp != programs.front().bottomUp)
                context.project.fail(work.line, "this pass mixes Vulkan and OpenGL shaders, which count rows "
                                                "from opposite ends; give it a 'dialect'");
        }
    }
    for (std::vector<WorkProgram>& programs : passes)
        for (WorkProgram& program : programs)
            compiler.respellUniforms(program);
    compiler.warnOfUnused();
    return passes;
}

} // namespace reticle::project
