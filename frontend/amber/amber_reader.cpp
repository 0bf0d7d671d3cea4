#include "frontend/amber/amber_reader.h"

namespace reticle::amber {
namespace {

uint32_t readTargetEnvironment(Words& words) {
    static const std::map<std::string_view, uint32_t> minorVersions{
        {"spv1.0", 0},    {"spv1.1", 1},    {"spv1.2", 2},    {"spv1.3", 3},    {"spv1.4", 4},
        {"spv1.5", 5},    {"spv1.6", 6},    {"vulkan1.0", 0}, {"vulkan1.1", 3}, {"vulkan1.1spv1.4", 4},
        {"vulkan1.2", 5}, {"vulkan1.3", 6}, {"vulkan1.4", 6}};
    const std::string_view name = words.word("a target environment");
    if (!minorVersions.contains(name))
        words.fail("unknown target environment '{}'", name);
    return 0x10000 | minorVersions.at(name) << 8;
}

ScriptShader::Language readLanguage(Words& words) {
    using Language = ScriptShader::Language;
    if (words.peek() == "OPENCL-C")
        words.refuse(fmt::format("the shader format {}", words.peek()));
    return words.choice(EnumNames<Language>{
        "shader format", {"glsl", "hlsl", "spirv-asm", "spirv-hex", "spirv-bin", "passthrough"}});
}

void readShader(AmberReader& reader) {
    using Language = ScriptShader::Language;
    Words& words = reader.words;
    ScriptShader shader{.stage = readShaderType(words), .line = words.line()};
    shader.name = reader.shaders.readNewName(words);
    shader.language = readLanguage(words);
    if (shader.language == Language::Passthrough && shader.stage != VK_SHADER_STAGE_VERTEX_BIT)
        words.fail("only a vertex shader can be PASSTHROUGH");
    if (shader.language <= Language::Hlsl && !shader.stage)
        words.fail("a multi shader must be SPIRV-ASM or SPIRV-HEX");
    if (words.accept("TARGET_ENV"))
        shader.spirvVersion = readTargetEnvironment(words);

    if (shader.language == Language::Binary && words.peek() != "FILE")
        words.failExpecting("FILE");
    if (words.accept("VIRTUAL_FILE"))
        shader.source = reader.virtualFiles.read(words);
    else if (words.accept("FILE"))
        shader.path = words.word("a file");
    else if (shader.language != Language::Passthrough)
        shader.source = words.passageUntilEnd("SHADER");
    reader.shaders.declare(shader.name, {static_cast<uint32_t>(reader.script.shaders.size())});
    reader.script.shaders.push_back(std::move(shader));
}

void readVirtualFile(AmberReader& reader) {
    const std::string path = reader.virtualFiles.readNewName(reader.words);
    reader.virtualFiles.declare(path, reader.words.passageUntilEnd("VIRTUAL_FILE"));
}

VkSamplerAddressMode readAddressMode(Words& words) {
    // Amber's manual and its runner spell this one differently.
    return words.accept("mirrored_clamp_to_edge") ? VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE
                                                  : words.choice(addressModeNames);
}

void readSampler(AmberReader& reader) {
    Words& words = reader.words;
    const std::string name = reader.samplers.readNewName(words);
    Sampler sampler{.maxLod = 1};
    bool compares = false;
    VkCompareOp comparison = VK_COMPARE_OP_NEVER;
    while (!words.atEnd()) {
        if (words.accept("MAG_FILTER"))
            sampler.magFilter = words.choice(filterNames);
        else if (words.accept("MIN_FILTER"))
            sampler.minFilter = words.choice(filterNames);
        else if (words.accept("ADDRESS_MODE_U"))
            sampler.address[0] = readAddressMode(words);
        else if (words.accept("ADDRESS_MODE_V"))
            sampler.address[1] = readAddressMode(words);
        else if (words.accept("ADDRESS_MODE_W"))
            sampler.address[2] = readAddressMode(words);
        else if (words.accept("BORDER_COLOR"))
            sampler.border = words.choice(borderColorNames);
        else if (words.accept("MIN_LOD"))
            sampler.minLod = words.real("a level of detail");
        else if (words.accept("MAX_LOD"))
            sampler.maxLod = words.real("a level of detail");
        else if (words.accept("NORMALIZED_COORDS"))
            sampler.unnormalizedCoordinates = false;
        else if (words.accept("UNNORMALIZED_COORDS"))
            sampler.unnormalizedCoordinates = true;
        else if (words.accept("COMPARE"))
            compares = readOnOrOff(words);
        else if (words.accept("COMPARE_OP"))
            comparison = words.choice(compareOpNames);
        else
            words.failExpecting("a setting of the sampler");
    }
    if (sampler.unnormalizedCoordinates)
        sampler.minLod = sampler.maxLod = 0;
    if (sampler.maxLod < sampler.minLod)
        words.fail("MAX_LOD is less than MIN_LOD");
    if (compares)
        sampler.compare = comparison;
    reader.samplers.declare(name, sampler);
}

void readDeviceFeature(AmberReader& reader) {
    reader.script.requireFeature(reader.words.word("a feature"));
}

void readDeviceExtension(AmberReader& reader) {
    reader.script.device.extensions.emplace_back(reader.words.word("an extension"));
}

void readDeviceProperty(AmberReader& reader) {
    const std::string_view name = reader.words.word("a property");
    reader.script.notices.push_back({reader.script.file.name, reader.words.line(),
                                     fmt::format("the device is not checked for {}", name), false});
}

// No instance extension changes what a script computes.
void readInstanceExtension(AmberReader& reader) {
    reader.words.word("an extension");
}

// Reticle has its own limits on time.
void readEngineData(AmberReader& reader) {
    reader.words.expect("ENGINE_DATA");
    reader.words.expect("fence_timeout_ms");
    reader.words.whole("a number of milliseconds");
}

void refuseAccelerationStructure(AmberReader& reader) {
    reader.words.refuse("ray tracing");
}

} // namespace

std::optional<VkShaderStageFlagBits> readShaderType(Words& words) {
    for (const char* rayStage :
         {"ray_generation", "any_hit", "closest_hit", "miss", "intersection", "callable"})
        if (words.peek() == rayStage)
            words.refuse("ray tracing");
    if (words.peek() == "mesh" || words.peek() == "task")
        words.refuse(fmt::format("a {} shader", words.peek()));
    if (words.accept("multi"))
        return std::nullopt;
    static const EnumNames<int> stageBits{
        "shader type",
        {"vertex", "tessellation_control", "tessellation_evaluation", "geometry", "fragment", "compute"}};
    return static_cast<VkShaderStageFlagBits>(1 << words.choice(stageBits));
}

bool readOnOrOff(Words& words) {
    if (words.accept("on"))
        return true;
    if (!words.accept("off"))
        words.failExpecting("on or off");
    return false;
}

Script readAmberScript(const SourceFile& file) {
    static const std::map<std::string_view, void (*)(AmberReader&)> statements{
        {"ACCELERATION_STRUCTURE", refuseAccelerationStructure},
        {"BUFFER", readBufferStatement},
        {"DERIVE_PIPELINE", readDerivedPipeline},
        {"DEVICE_EXTENSION", readDeviceExtension},
        {"DEVICE_FEATURE", readDeviceFeature},
        {"DEVICE_PROPERTY", readDeviceProperty},
        {"IMAGE", readImageStatement},
        {"INSTANCE_EXTENSION", readInstanceExtension},
        {"PIPELINE", readPipeline},
        {"REPEAT", readRepeat},
        {"SAMPLER", readSampler},
        {"SET", readEngineData},
        {"SHADER", readShader},
        {"STRUCT", readStructure},
        {"VIRTUAL_FILE", readVirtualFile},
    };
    AmberReader reader{Words(file.name, {file.text}), {file}};
    for (Words& words = reader.words; words.nextStatement(); words.endStatement()) {
        if (readCommand(reader))
            continue;
        const std::string_view keyword = words.word("a command");
        if (!statements.contains(keyword))
            words.fail("unknown command '{}'", keyword.substr(0, 60));
        statements.at(keyword)(reader);
    }
    settleSizes(reader.script);
    return std::move(reader.script);
}

} // namespace reticle::amber
