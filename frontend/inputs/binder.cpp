#include "frontend/inputs/binder.h"

#include "frontend/module/binary.h"

#include <spirv/unified1/spirv.hpp>

#include <algorithm>

namespace reticle {
namespace {

// Shadertoy and glslViewer tell a shader the sizes of its textures.
void addTextureSize(AutomaticValues& automatic, const std::string& name, const ImageShape& shape) {
    const std::vector<double> size{static_cast<double>(shape.width), static_cast<double>(shape.height),
                                   static_cast<double>(shape.depth)};
    automatic[name + "Resolution"] = size;
    if (name.size() == 9 && name.starts_with("iChannel"))
        automatic[fmt::format("iChannelResolution[{}]", name.back())] = size;
}

// An array of descriptors with no size reaches to the last element that the user names.
ShaderResource withLengthSettled(ShaderResource resource, const SourceOptions& options,
                                 const PassInputs& pass) {
    if (resource.count != 0)
        return resource;
    std::vector<std::string> given;
    for (const auto* list : {&options.textures, &options.buffers, &options.values})
        for (const NamedText& each : *list)
            given.push_back(each.name);
    for (const auto& [name, descriptor] : pass.resources)
        given.push_back(name);
    uint64_t last = 0;
    for (const std::string& own : namesOf(resource, 0))
        for (const std::string& name : given)
            if (name.starts_with(own + "["))
                last = std::max<uint64_t>(last, std::strtoull(name.c_str() + own.size() + 1, nullptr, 10));
    resource.count = std::min<uint64_t>(last, UINT32_MAX - 1) + 1;
    return resource;
}

bool usesDeviceAddresses(const Blob& module) {
    return std::ranges::any_of(declarationsOf(module), [](const ModuleInstruction& in) {
        return in.opcode == spv::OpCapability && in[0] == spv::CapabilityPhysicalStorageBufferAddresses;
    });
}

} // namespace

std::vector<std::string> namesOf(const ShaderResource& resource, uint32_t index) {
    std::vector<std::string> whole{resource.name, resource.blockName,
                                   fmt::format("{}:{}", resource.set, resource.binding)};
    if (resource.set == 0)
        whole.push_back(std::to_string(resource.binding));
    std::erase(whole, "");
    std::vector<std::string> names;
    names.reserve(whole.size() * 2);
    for (const std::string& name : whole)
        names.push_back(fmt::format("{}[{}]", name, index));
    names.insert(names.end(), whole.begin(), whole.end());
    return names;
}

uint64_t invocationCount(const LoadedStage& stage, const std::array<uint32_t, 3>& groups) {
    constexpr uint32_t mostGroups = 65535;
    constexpr double largestGroup = 1024;
    const auto [x, y, z] = stage.reflection.workgroupSize;
    const double groupSize = static_cast<double>(x) * y * z;
    if (groupSize < 1 || groupSize > largestGroup)
        failAt("bad-input", stage.file, 0,
               fmt::format("the workgroup is {}x{}x{}, but must have from 1 to {} invocations", x, y, z,
                           largestGroup));
    const double count = groupSize * groups[0] * groups[1] * groups[2];
    if (count == 0 || count > UINT32_MAX || std::ranges::max(groups) > mostGroups)
        fail("bad-input",
             "cannot run {}x{}x{} workgroups: each count is from 1 to {}, with fewer than 2^32 invocations "
             "in all",
             groups[0], groups[1], groups[2], mostGroups);
    return static_cast<uint64_t>(count);
}

uint64_t checkedBufferSize(uint64_t bytes, const std::string& name) {
    if (bytes > uint64_t{2} << 30)
        fail("bad-input", "the buffer '{}' would take {} bytes, and the limit is 2 GiB", name, bytes);
    return bytes;
}

std::string InputBinder::Use::elementName(const std::string& name) const {
    return resource.count > 1 ? fmt::format("{}[{}]", name, index) : name;
}

const Descriptor* InputBinder::Use::offered() const {
    for (const std::string& name : namesOf(resource, index))
        if (const auto found = pass.resources.find(name); found != pass.resources.end())
            return &found->second;
    return nullptr;
}

InputBinder::InputBinder(LoadedSource& loaded, SourceCache& cache, const SourceOptions& options)
    : loaded_(loaded), cache_(cache), options_(options),
      values_(options.values, options.optionalInputs, "uniform or constant"),
      textures_(options.textures, options.optionalInputs, "texture"),
      buffers_(options.buffers, options.optionalInputs, "buffer") {}

LoadedStage InputBinder::addStage(const CompileRequest& request, std::span<const NamedText> values) {
    addFile(request.source.path);
    return addStage(cache_.withSeparateRegisters({cache_.shader(request, options_)}).front(), values);
}

LoadedStage InputBinder::addStage(const CompiledShader& shader, std::span<const NamedText> values) {
    LoadedStage bound{.stage = {shader.stage, frame().add(shader.shader), shader.entry},
                      .dialect = shader.dialect,
                      .file = shader.shader.label,
                      .initialValues = shader.initialValues,
                      .isHlsl = shader.hasRegisters};
    specialize(bound, shader.shader.spirv, values);
    loaded_.notices.insert(loaded_.notices.end(), shader.warnings.begin(), shader.warnings.end());
    if (usesDeviceAddresses(shader.shader.spirv))
        addNotice(bound.file, "only a captured frame has buffers at device addresses, so here reads through "
                              "pointers give zero, and writes are lost");
    for (const SourceFile& file : shader.shader.sources)
        addFile(file.path);
    return bound;
}

ShaderInputs InputBinder::bind(std::span<const LoadedStage> stages, const PassInputs& pass) {
    constexpr uint32_t mostDescriptors = 65536;
    std::vector<Use> uses;
    for (const LoadedStage& stage : stages)
        for (const ShaderResource& resource : stage.reflection.resources)
            uses.push_back({stage, resource, 0, pass});
    // What is used gets first claim on a binding, and uniforms come after the textures whose sizes they hold.
    std::vector<const Use*> order;
    order.reserve(uses.size());
    for (const Use& use : uses)
        order.push_back(&use);
    std::ranges::stable_sort(order, {}, [](const Use* use) {
        return std::pair(use->resource.descriptor == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, !use->resource.used);
    });

    ShaderInputs inputs;
    AutomaticValues automatic = pass.automatic;
    for (const Use* first : order) {
        const ShaderResource resource = withLengthSettled(first->resource, options_, pass);
        const auto sameSlot = [&](const auto& other) {
            return other.set == resource.set && other.binding == resource.binding;
        };
        const auto displaces = [&](const Use& other) {
            return other.resource.used && sameSlot(other.resource) &&
                   other.resource.descriptor != resource.descriptor;
        };
        if (const auto rival = std::ranges::find_if(uses, displaces); rival != uses.end() && resource.used)
            failAt("bad-input", first->stage.file, 0,
                   fmt::format("'{}' and '{}' are of different kinds, but both have binding {}",
                               resource.label(), rival->resource.label(), resource.binding));
        if (std::ranges::any_of(uses, displaces) || std::ranges::any_of(inputs.descriptors, sameSlot))
            continue;
        if (resource.count > mostDescriptors)
            failAt("unsupported", first->stage.file, 0,
                   fmt::format("'{}' has more than {} elements", resource.label(), mostDescriptors));
        DescriptorBinding binding{resource.set, resource.binding, resource.descriptor, {}, resource.label()};
        if (first->resource.count == 0 && resource.used)
            addNotice(first->stage.file,
                      fmt::format("the array '{0}' has no size, so it ends at element {1}, and reads beyond "
                                  "give zero; an input for '{0}[N]' makes it longer",
                                  resource.label(), resource.count - 1));
        for (Use use{first->stage, resource, 0, pass}; use.index < resource.count; use.index++)
            binding.elements.push_back(descriptorFor(use, automatic));
        const Descriptor& element = binding.elements[0];
        if (element.image.image)
            addTextureSize(automatic, resource.name, *frame()[element.image.image].image);
        if (element.image.image || element.buffer.buffer || resource.descriptor == VK_DESCRIPTOR_TYPE_SAMPLER)
            inputs.descriptors.push_back(std::move(binding));
    }
    std::ranges::sort(inputs.descriptors, {},
                      [](const DescriptorBinding& b) { return std::pair(b.set, b.binding); });

    for (const LoadedStage& stage : stages) {
        if (stage.reflection.pushConstants) {
            const Use use{stage, *stage.reflection.pushConstants, 0, pass};
            fillBlock(use, automatic, inputs.pushConstants);
            listBlock(use, Input::Kind::PushConstant, automatic, inputs.pushConstants);
        }
    }
    return inputs;
}

Descriptor InputBinder::descriptorFor(const Use& use, const AutomaticValues& automatic) {
    switch (use.resource.descriptor) {
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER: return uniformBuffer(use, automatic);
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
    case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER: return storageBuffer(use);
    case VK_DESCRIPTOR_TYPE_SAMPLER:
        if (const Descriptor* offered = use.offered(); offered != nullptr && offered->sampler)
            return {.sampler = offered->sampler};
        return {.sampler = samplerWith(VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_REPEAT, true)};
    default: return image(use);
    }
}

ResourceId InputBinder::addOnce(const std::string& key, const std::function<Resource()>& make) {
    if (const auto made = made_.find(key); made != made_.end())
        return made->second;
    return made_[key] = frame().add(make());
}

std::optional<std::string> InputBinder::ownValue(const std::string& name, const std::string& type) {
    std::optional<std::string> value = values_.find({name});
    addInput({Input::Kind::Uniform, name, type, value.value_or("")});
    return value;
}

void InputBinder::addInput(Input input) {
    // The last pass of the last frame has the value that the user sees.
    const auto [entry, isNew] = listed_.try_emplace({input.kind, input.name}, loaded_.inputs.size());
    if (isNew)
        loaded_.inputs.emplace_back();
    loaded_.inputs[entry->second] = std::move(input);
}

void InputBinder::addNotice(const std::string& file, const std::string& message) {
    if (std::ranges::count(loaded_.notices, message, &Diagnostic::message) == 0)
        loaded_.notices.push_back({file, 0, message, false});
}

void InputBinder::addFile(const std::string& path) {
    if (!path.empty() && std::ranges::count(loaded_.files, path) == 0)
        loaded_.files.push_back(path);
}

void InputBinder::finish() {
    std::vector<std::string> values;
    std::vector<std::string> textures;
    for (const Input& input : loaded_.inputs)
        if (input.kind != Input::Kind::Buffer)
            (input.kind == Input::Kind::Texture ? textures : values).push_back(input.name);
    values_.checkAllClaimed(values);
    textures_.checkAllClaimed(textures);
    buffers_.checkAllClaimed({bufferNames_.begin(), bufferNames_.end()});
}

} // namespace reticle
