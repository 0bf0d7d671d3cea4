#include "frontend/amber/vkscript_reader.h"

namespace reticle::amber {
namespace {

struct Section {
    Passage title; // What stands between the brackets.
    Passage body;
};

std::vector<Section> splitSections(const Script& script) {
    const std::string_view text = script.file.text;
    std::vector<Section> sections;
    int number = 1;
    for (size_t start = 0, end = 0; start < text.size(); start = end, ++number) {
        end = std::min(text.find('\n', start), text.size() - 1) + 1;
        const std::string_view line = text.substr(start, end - start);
        // A GLSL attribute has two brackets.
        if (line.starts_with('[') && !line.starts_with("[[")) {
            if (line.find(']') == std::string_view::npos)
                script.fail(number, "this section's name has no closing bracket");
            sections.push_back(
                {{line.substr(1, line.find(']') - 1), number}, {text.substr(end, 0), number + 1}});
        } else if (!sections.empty()) {
            std::string_view& body = sections.back().body.text;
            body = {body.data(), body.size() + line.size()};
        } else if (Words(script.file.name, {line, number}).nextStatement()) {
            script.fail(number, "expected a section such as [test]; an AmberScript starts with #!amber");
        }
    }
    if (sections.empty())
        script.fail(0, "there is no section such as [test]; an AmberScript starts with #!amber");
    return sections;
}

void readRequirement(VkScriptReader& reader, Words& words) {
    Script& script = reader.script;
    Framebuffer& framebuffer = reader.pipeline.framebuffer;
    if (words.accept("framebuffer"))
        script[framebuffer.colors[0].buffer].type = texelType(readFormat(words));
    else if (words.accept("depthstencil"))
        framebuffer.depthStencil = {
            script.add({.name = "depth_buffer", .type = texelType(readFormat(words)), .line = words.line()})};
    else if (words.accept("fbsize"))
        framebuffer.size = {words.whole("a width", 1, mostImageSide),
                            words.whole("a height", 1, mostImageSide)};
    else if (words.accept("fence_timeout"))
        words.whole("a number of milliseconds");
    else if (words.accept("VK_KHR_get_physical_device_properties2"))
        return; // An instance extension.
    else if (words.peek().starts_with("VK_"))
        script.device.extensions.emplace_back(words.word("an extension"));
    else
        script.requireFeature(words.word("a feature"));
}

void addShaderSection(VkScriptReader& reader, Words& title, const Section& section) {
    using Language = ScriptShader::Language;
    const std::string_view name = section.title.text.substr(0, section.title.text.find(" shader"));
    ScriptShader shader{.name = std::string(name),
                        .stage = acceptStageName(title),
                        .source = section.body,
                        .line = section.title.firstLine};
    if (!shader.stage || !title.accept("shader"))
        title.fail("unknown section [{}]", section.title.text);
    if (shader.stage == VK_SHADER_STAGE_VERTEX_BIT && title.accept("passthrough"))
        shader.language = Language::Passthrough;
    else if (title.accept("spirv"))
        shader.language = title.accept("hex") ? Language::Hex : Language::Assembly;
    if (std::ranges::count(reader.script.shaders, shader.stage, &ScriptShader::stage) != 0)
        title.fail("there is already a {} shader", name);
    reader.pipeline.shaders.push_back(
        {{static_cast<uint32_t>(reader.script.shaders.size())}, {.stage = *shader.stage}});
    reader.script.shaders.push_back(std::move(shader));
}

// As in "ubyte/vec3": what is stored, and what the shader sees.
VkFormat formatOfGlTypes(const Words& words, std::string_view stored, std::string_view seen) {
    static const std::map<std::string_view, std::pair<int, char>> storedTypes{
        {"byte", {8, 'S'}},    {"ubyte", {8, 'U'}},  {"short", {16, 'S'}},
        {"ushort", {16, 'U'}}, {"int", {32, 'S'}},   {"uint", {32, 'U'}},
        {"half", {16, 'F'}},   {"float", {32, 'F'}}, {"double", {64, 'F'}}};
    const std::optional<NumericShape> shape = parseGlslShape(seen);
    if (!storedTypes.contains(stored) || !shape || shape->columns > 1)
        words.fail("unknown attribute type '{}/{}'", stored, seen);
    const auto [bits, kind] = storedTypes.at(stored);
    std::string name;
    for (uint32_t row = 0; row < shape->rows; ++row)
        name += fmt::format("{}{}", "RGBA"[row], bits);
    if (kind == 'F')
        return formatOrFail(words, name + "_SFLOAT");
    return formatOrFail(words, fmt::format("{}_{}{}", name, kind,
                                           shape->scalar.kind == Scalar::Kind::Float ? "NORM" : "INT"));
}

BufferRef readVertexColumn(VkScriptReader& reader, Words& words) {
    const std::string_view heading = words.peek();
    const size_t slash = heading.find('/');
    const std::optional<Number> location = parseNumber(heading.substr(0, slash));
    if (slash == std::string_view::npos || !location || !(*location >= 0 && *location <= 255))
        words.failExpecting("a column such as 0/R32G32_SFLOAT");
    const std::string_view type = words.word("a column").substr(slash + 1);
    const size_t second = type.find('/');
    const VkFormat format = second == std::string_view::npos
                                ? formatOrFail(words, type)
                                : formatOfGlTypes(words, type.substr(0, second), type.substr(second + 1));
    const auto index = static_cast<uint32_t>(*location);
    const BufferRef buffer = reader.script.add(
        {.name = fmt::format("attribute{}", index), .type = texelType(format), .line = words.line()});
    reader.pipeline.vertices[index] = {buffer};
    return buffer;
}

void readVertexSection(VkScriptReader& reader, Words& words) {
    std::vector<BufferRef> columns;
    for (words.nextStatement(); !words.atEnd();)
        columns.push_back(readVertexColumn(reader, words));
    for (; words.nextStatement(); words.endStatement()) {
        for (const BufferRef column : columns) {
            ScriptBuffer& buffer = reader.script[column];
            buffer.data.resize(++buffer.elements * buffer.type.stride);
            for (const Scalar& scalar : buffer.type.scalars)
                storeScriptValue(scalar, words.number("a value"),
                                 &buffer.data[buffer.data.size() - buffer.type.stride]);
        }
    }
}

void readIndexSection(VkScriptReader& reader, Words& words) {
    ScriptBuffer buffer{.name = "indices", .type = texelType(VK_FORMAT_R32_UINT), .line = words.line()};
    std::vector<Number> indices;
    while (words.nextStatement())
        indices.push_back(words.whole("an index"));
    buffer.elements = indices.size();
    buffer.data = encodeValues(buffer.type, indices);
    reader.pipeline.indices = reader.script.add(std::move(buffer));
}

} // namespace

std::optional<VkShaderStageFlagBits> acceptStageName(Words& words) {
    if (words.accept("vertex"))
        return VK_SHADER_STAGE_VERTEX_BIT;
    if (words.accept("geometry"))
        return VK_SHADER_STAGE_GEOMETRY_BIT;
    if (words.accept("fragment"))
        return VK_SHADER_STAGE_FRAGMENT_BIT;
    if (words.accept("compute"))
        return VK_SHADER_STAGE_COMPUTE_BIT;
    if (!words.accept("tessellation"))
        return std::nullopt;
    if (words.accept("control"))
        return VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT;
    words.expect("evaluation");
    return VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT;
}

Script readVkScript(const SourceFile& file) {
    VkScriptReader reader{{file}};
    reader.pipeline.framebuffer.colors[0] = {
        reader.script.add({.name = "framebuffer", .type = texelType(VK_FORMAT_B8G8R8A8_UNORM)})};
    std::vector<Passage> tests;
    for (const Section& section : splitSections(reader.script)) {
        Words title(file.name, section.title);
        Words body(file.name, section.body);
        if (section.title.text == "vertex data") {
            readVertexSection(reader, body);
            continue;
        }
        if (title.accept("test"))
            tests.push_back(section.body);
        else if (title.accept("indices"))
            readIndexSection(reader, body);
        else if (title.accept("require"))
            for (; body.nextStatement(); body.endStatement())
                readRequirement(reader, body);
        else if (!title.accept("comment"))
            addShaderSection(reader, title, section);
        title.endStatement();
    }
    // This one sizes the targets and compiles the shaders, even if nothing runs.
    reader.script.addPipeline(reader.pipeline);
    for (const Passage& test : tests) {
        Words words(file.name, test);
        readTestSection(reader, words);
    }
    settleSizes(reader.script);
    return std::move(reader.script);
}

} // namespace reticle::amber
