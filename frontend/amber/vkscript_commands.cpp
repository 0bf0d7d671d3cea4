// The commands of a VkScript's [test] section.
#include "frontend/amber/vkscript_reader.h"

#include <set>

namespace reticle::amber {
namespace {

VkPrimitiveTopology readVkTopology(Words& words) {
    static const EnumNames<VkPrimitiveTopology> glNames{
        "topology",
        {"GL_POINTS", "GL_LINES", "GL_LINE_STRIP", "GL_TRIANGLES", "GL_TRIANGLE_STRIP", "GL_TRIANGLE_FAN",
         "GL_LINES_ADJACENCY", "GL_LINE_STRIP_ADJACENCY", "GL_TRIANGLES_ADJACENCY",
         "GL_TRIANGLE_STRIP_ADJACENCY", "GL_PATCHES"}};
    const std::optional<VkPrimitiveTopology> topology = glNames.find(words.peek());
    return topology && words.accept(words.peek()) ? *topology
                                                  : words.choice(topologyNames, "VK_PRIMITIVE_TOPOLOGY_");
}

class TestSection {
public:
    TestSection(VkScriptReader& reader, Words& words)
        : reader_(reader), script_(reader.script), pipeline_(reader.pipeline), words_(words) {}

    void read() {
        for (; words_.nextStatement(); words_.endStatement()) {
            line_ = words_.line();
            readStatement();
        }
    }

private:
    void readStatement() {
        if (words_.accept("draw"))
            readDraw();
        else if (words_.accept("clear"))
            readClear();
        else if (words_.accept("ssbo"))
            readStorageBuffer();
        else if (words_.accept("uniform"))
            readUniform();
        else if (words_.accept("tolerance"))
            tolerances_ = readTolerances(words_);
        else if (words_.peek() == "probe" || words_.peek() == "relative")
            readProbe();
        else if (words_.accept("patch"))
            readPatchSize();
        else if (const std::optional<VkShaderStageFlagBits> stage = acceptStageName(words_))
            readStageCommand(*stage);
        else if (readStateSetting(reader_, words_))
            running_.clear();
        else
            words_.fail("unknown command '{}'", words_.peek().substr(0, 60));
    }

    // The pipeline as it now is, with the compute shader or with the others.
    PipelineRef runningPipeline(bool isCompute) {
        PipelineRef& running = running_[isCompute];
        if (!running) {
            ScriptPipeline copy = pipeline_;
            copy.name = isCompute ? "compute" : "graphics";
            copy.isCompute = isCompute;
            copy.line = line_;
            std::erase_if(copy.shaders, [&](const AttachedShader& shader) {
                return (shader.stage.stage == VK_SHADER_STAGE_COMPUTE_BIT) != isCompute;
            });
            running = script_.addPipeline(std::move(copy));
        }
        return running;
    }

    void readStageCommand(VkShaderStageFlagBits stage) {
        if (stage == VK_SHADER_STAGE_COMPUTE_BIT && words_.peek() != "entrypoint") {
            const std::string_view what = "a number of workgroups";
            script_.steps.push_back({RunCompute{runningPipeline(true),
                                                {words_.whole(what), words_.whole(what), words_.whole(what)}},
                                     line_});
            return;
        }
        words_.expect("entrypoint");
        const std::string_view entry = words_.word("an entry point");
        for (AttachedShader& shader : pipeline_.shaders)
            if (shader.stage.stage == stage)
                shader.stage.entry = entry;
        running_.clear();
    }

    void readPatchSize() {
        words_.expect("parameter");
        words_.expect("vertices");
        pipeline_.state.vertexInput.patchControlPoints = words_.whole("a number of points", 1);
        running_.clear();
    }

    std::set<std::string_view> readModifiers(std::string_view one, std::string_view other) {
        std::set<std::string_view> found;
        while (words_.peek() == one || words_.peek() == other)
            found.insert(words_.word("a modifier"));
        return found;
    }

    void readDraw() {
        if (words_.accept("rect")) {
            if (pipeline_.vertices.size() > 1)
                words_.fail("a rectangle has one attribute, but the vertex data has {}",
                            pipeline_.vertices.size());
            const auto modifiers = readModifiers("ortho", "patch");
            RunRectangle rectangle{.pipeline = runningPipeline(false),
                                   .inPixels = modifiers.contains("ortho"),
                                   .asPatch = modifiers.contains("patch")};
            for (float& bound : rectangle.bounds)
                bound = words_.real("x, y, a width and a height");
            script_.steps.push_back({rectangle, line_});
            return;
        }
        if (!words_.accept("arrays"))
            words_.failExpecting("rect or arrays");
        const auto modifiers = readModifiers("indexed", "instanced");
        RunArrays arrays{runningPipeline(false), readVkTopology(words_), modifiers.contains("indexed")};
        arrays.first = words_.whole("the first vertex");
        arrays.count = words_.whole("a number of vertices");
        if (modifiers.contains("instanced") && !words_.atEnd())
            arrays.instances = std::max(words_.whole("a number of instances"), 1U);
        script_.steps.push_back({arrays, line_});
    }

    void readClear() {
        if (words_.accept("color"))
            for (float& channel : clear_.color)
                channel = words_.real("a channel's value");
        else if (words_.accept("depth"))
            clear_.depth = words_.real("a depth");
        else if (words_.accept("stencil"))
            clear_.stencil = words_.whole("a stencil value");
        else
            script_.steps.push_back({RunClear{runningPipeline(false), clear_}, line_});
    }

    BindingPlace readSetAndBinding() {
        std::string numbers(words_.word("a binding"));
        const size_t colon = numbers.find(':');
        if (colon != std::string::npos)
            numbers[colon] = ' ';
        Words parts(script_.file.name, {numbers, line_});
        const uint32_t set = colon == std::string::npos ? 0 : parts.whole("a descriptor set", 0, 31);
        const uint32_t binding = parts.whole("a binding");
        parts.endStatement();
        return {set, binding};
    }

    BufferRef readBoundBuffer(VkDescriptorType type) {
        const auto place = readSetAndBinding();
        if (!pipeline_.bindings.contains(place)) {
            const char* kind = type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ? "ubo" : "ssbo";
            const BufferRef buffer =
                script_.add({.name = fmt::format("{}{}:{}", kind, place.first, place.second), .line = line_});
            pipeline_.bindings[place] = {type, {{buffer}}, line_};
            untyped_.insert(buffer);
            running_.clear();
        }
        return pipeline_.bindings[place].elements.front().buffer;
    }

    DataType readType(Layout layout) {
        const std::string_view name = words_.word("a type");
        const std::optional<NumericShape> shape = parseGlslShape(name);
        if (!shape)
            words_.fail("unknown type '{}'", name);
        return numericType(*shape, layout);
    }

    // The size that `ssbo` gives counts elements of the first type that the buffer is used with.
    void noteType(BufferRef buffer, const DataType& type) {
        if (untyped_.erase(buffer) != 0)
            script_[buffer].type = type;
    }

    std::vector<Number> readValueList(const DataType& type) {
        std::vector<Number> values;
        readValues(words_, type, values);
        if (values.empty())
            words_.failExpecting("values");
        return values;
    }

    void readWrite(BufferRef buffer, Layout layout) {
        const DataType type = readType(layout);
        noteType(buffer, type);
        const uint32_t offset = words_.whole("an offset", 0, mostBufferBytes);
        script_.steps.push_back(
            {WriteStep{buffer, offset, Blob(encodeValues(type, readValueList(type)))}, line_});
    }

    void readStorageBuffer() {
        const BufferRef buffer = readBoundBuffer(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
        if (words_.accept("subdata"))
            readWrite(buffer, Layout::Std430);
        else
            script_[buffer].elements =
                std::max<uint64_t>(script_[buffer].elements, words_.whole("a size or subdata"));
    }

    void readUniform() {
        if (words_.accept("ubo"))
            return readWrite(readBoundBuffer(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER), Layout::Std140);
        if (!pipeline_.pushConstants) {
            pipeline_.pushConstants = script_.add({.name = "push_constants", .line = line_});
            running_.clear();
        }
        readWrite(pipeline_.pushConstants, Layout::Std430);
    }

    void readBufferProbe() {
        ValueProbe probe{.type = readType(Layout::Std430)};
        const auto place = readSetAndBinding();
        if (!pipeline_.bindings.contains(place))
            words_.fail("no buffer is bound at {}:{}", place.first, place.second);
        probe.buffer = pipeline_.bindings[place].elements.front().buffer;
        noteType(probe.buffer, *probe.type);
        probe.offset = words_.whole("an offset");
        if (!words_.accept("~="))
            probe.relation = words_.choice(
                EnumNames<ValueProbe::Relation>{"comparison", {"==", "!=", "<", "<=", ">", ">="}});
        else if (!tolerances_.empty())
            probe.tolerance = tolerances_.front();
        probe.values = readValueList(*probe.type);
        script_.steps.push_back({std::move(probe), line_});
    }

    void readProbe() {
        const bool isRelative = words_.accept("relative");
        words_.expect("probe");
        if (words_.accept("ssbo"))
            return readBufferProbe();
        const VkExtent2D size = pipeline_.framebuffer.size;
        PixelProbe probe{.buffer = pipeline_.framebuffer.colors[0].buffer, .tolerances = tolerances_};
        size_t coordinates = words_.accept("rect") ? 4 : 2;
        if (words_.accept("all")) {
            probe.area = {0, 0, size.width, size.height};
            coordinates = 0;
        }
        probe.color.resize(words_.choice(EnumNames<size_t>{"probe format", {"rgb", "rgba"}}) + 3);
        for (size_t index = 0; index < coordinates; ++index) {
            const float scale = isRelative ? (index % 2 == 0 ? size.width : size.height) : 1;
            const float pixels = words_.real("a coordinate") * scale;
            if (!(pixels >= 0 && pixels <= mostImageSide))
                words_.fail("the probe lies outside the framebuffer");
            probe.area[index] = static_cast<uint32_t>(pixels);
        }
        for (float& channel : probe.color)
            channel = words_.real("a channel's value");
        script_.steps.push_back({std::move(probe), line_});
    }

    VkScriptReader& reader_;
    Script& script_;
    ScriptPipeline& pipeline_;
    Words& words_;
    int line_ = 0;
    ClearValues clear_;
    std::vector<Tolerance> tolerances_;
    std::map<bool, PipelineRef> running_; // By whether it is the compute one. Emptied by any change.
    std::set<BufferRef> untyped_;
};

} // namespace

void readTestSection(VkScriptReader& reader, Words& words) {
    TestSection(reader, words).read();
}

} // namespace reticle::amber
