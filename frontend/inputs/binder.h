// Gives shaders what they ask for, adding it to a frame: from the options, from the pass, or else a default.
#pragma once

#include "frontend/inputs/automatic.h"
#include "frontend/inputs/given.h"
#include "frontend/inputs/reflect.h"
#include "frontend/source_cache.h"

#include <set>

namespace reticle {

// A shader that is in the frame, specialized and reflected.
struct LoadedStage {
    PipelineStage stage;
    Reflection reflection;
    Dialect dialect = Dialect::Vulkan;
    std::string file;
    std::vector<NamedText> initialValues;
    bool isHlsl = false;
};

// What a pass offers its shaders. The options override it.
struct PassInputs {
    std::string label;        // Its own in the frame. Binding it again rewrites its uniform buffers.
    Extent size{};            // Of a storage image that nothing gives.
    uint64_t invocations = 1; // The length of the runtime array in a buffer that nothing gives.
    AutomaticValues automatic;
    std::vector<NamedText> values; // As --set. A name that no stage has is passed over: see hasValue.
    // By a variable's or a block's name, with "[N]" for one of an array, or by "[SET:]BINDING". The view's
    // type is taken from the shader, and a missing sampler is filled in.
    std::map<std::string, Descriptor> resources;
};

// Whether a uniform, a push constant or a specialization constant has this name.
bool hasValue(const LoadedStage& stage, const std::string& name);
// The names under which element `index` of a resource can be given, the most specific first.
std::vector<std::string> namesOf(const ShaderResource& resource, uint32_t index = 0);

class InputBinder {
public:
    InputBinder(LoadedSource& loaded, SourceCache& cache, const SourceOptions& options);

    // `values` are for its specialization constants.
    LoadedStage addStage(const CompileRequest& request, std::span<const NamedText> values = {});
    LoadedStage addStage(const CompiledShader& shader, std::span<const NamedText> values = {});

    // May add WriteBuffer commands, so call it before the BeginPass. A resource that the pass does not give
    // is made once, and shared by every shader that knows it by the same name.
    ShaderInputs bind(std::span<const LoadedStage> stages, const PassInputs& pass);

    // Makes a texture of the file or files, once.
    ResourceId addTexture(std::span<const std::string> paths, const TextureStyle& style,
                          const std::string& label);
    // Lists an input that no shader declares, and gives what --set says for it.
    std::optional<std::string> ownValue(const std::string& name, const std::string& type);
    void addNotice(const std::string& file, const std::string& message);
    void addFile(const std::string& path);

    // Fails with "bad-input" if an option names nothing.
    void finish();

    Frame& frame() { return loaded_.frame; }
    const SourceOptions& options() const { return options_; }

private:
    struct Use {
        const LoadedStage& stage;
        const ShaderResource& resource;
        uint32_t index;
        const PassInputs& pass;

        std::string elementName(const std::string& name) const;
        const Descriptor* offered() const;
    };
    struct UniformBuffer {
        ResourceId id;
        Bytes contents; // After the commands so far.
    };

    Descriptor descriptorFor(const Use& use, const AutomaticValues& automatic);
    void addInput(Input input);
    ResourceId addOnce(const std::string& key, const std::function<Resource()>& make);

    // In binder_values.cpp.
    void specialize(LoadedStage& stage, const Blob& spirv, std::span<const NamedText> values);
    void fillBlock(const Use& use, const AutomaticValues& automatic, Bytes& bytes);
    void listBlock(const Use& use, Input::Kind kind, const AutomaticValues& automatic, const Bytes& bytes);
    Descriptor uniformBuffer(const Use& use, const AutomaticValues& automatic);

    // In binder_resources.cpp.
    Bytes givenBytes(const std::string& fileOrSize, const ShaderResource& resource);
    Descriptor storageBuffer(const Use& use);
    Descriptor image(const Use& use);
    ResourceId defaultImage(const Use& use, const TextureStyle& style, const std::string& name);

    LoadedSource& loaded_;
    SourceCache& cache_;
    const SourceOptions& options_;
    GivenInputs values_;
    GivenInputs textures_;
    GivenInputs buffers_;
    std::map<std::pair<Input::Kind, std::string>, size_t> listed_;
    std::set<std::string> bufferNames_;
    std::map<std::string, ResourceId> made_;
    std::map<std::string, UniformBuffer> uniformBuffers_;
};

// How a file is loaded for this resource.
TextureStyle styleFor(const ShaderResource& resource, Dialect dialect);
// Of a dispatch. Fails with "bad-input" for one that is empty or too large.
uint64_t invocationCount(const LoadedStage& stage, const std::array<uint32_t, 3>& groups);

// The value of a --texture: "a.png,b.png" is two layers, unless a file has that name.
std::vector<std::string> pathsIn(const std::string& text);
// The value of a --buffer: digits alone are a size.
bool isSize(const std::string& text);
uint64_t sizeIn(const std::string& text);

// The size of a buffer. Fails with "bad-input" for one that is too large.
uint64_t checkedBufferSize(uint64_t bytes, const std::string& name);

} // namespace reticle
