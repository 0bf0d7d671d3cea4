// A script as plain data. AmberScript and VkScript are both read into it, and a Frame is built from it.
#pragma once

#include "frame/frame.h"
#include "frontend/amber/budget.h"
#include "frontend/amber/data_type.h"

namespace reticle::amber {

// Keep a slip of the keyboard from taking all the memory.
constexpr uint64_t mostBufferBytes = uint64_t{1} << 31;
constexpr uint32_t mostImageSide = 1U << 16;
constexpr size_t mostSteps = 200'000;
constexpr size_t longestName = 1024;

struct ScriptShader {
    enum class Language : uint8_t { Glsl, Hlsl, Assembly, Hex, Binary, Passthrough };
    std::string name;
    std::optional<VkShaderStageFlagBits> stage; // None for a module of several stages.
    Language language = Language::Glsl;
    uint32_t spirvVersion = 0;
    Passage source;   // Within the script.
    std::string path; // Of the file that holds the source instead.
    int line = 0;
};

// Bytes that a script may use as a buffer, as an image, or as each in turn.
struct ScriptBuffer {
    std::string name;
    DataType type;
    uint64_t elements = 0;
    Bytes data;                   // Bytes past its end are zero.
    ImageShape shape{.width = 0}; // With no width, nothing has given it a size as an image.
    int line = 0;

    uint64_t size() const { return elements * type.stride; }
};

using ShaderRef = Handle<ScriptShader>;
using BufferRef = Handle<ScriptBuffer>;

struct AttachedShader {
    ShaderRef shader;
    PipelineStage stage;
    std::vector<std::string> optimizations;
};

struct BoundElement {
    BufferRef buffer; // None for a sampler alone.
    uint64_t offset = 0;
    uint64_t range = VK_WHOLE_SIZE;
    uint32_t level = 0;
    std::optional<Sampler> sampler;
};

using BindingPlace = std::pair<uint32_t, uint32_t>; // The set and the binding.
using BindingNames = std::map<BindingPlace, std::string>;

struct Binding {
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    std::vector<BoundElement> elements;
    int line = 0;
};

struct Target {
    BufferRef buffer;
    uint32_t level = 0;

    bool operator==(const Target&) const = default;
};

struct Framebuffer {
    VkExtent2D size{250, 250};
    std::map<uint32_t, Target> colors; // By location.
    Target depthStencil;
    std::vector<Target> resolves; // One for each multisampled colour target, in order.
};

struct VertexData {
    BufferRef buffer;
    VkVertexInputRate rate = VK_VERTEX_INPUT_RATE_VERTEX;
    VkFormat format = VK_FORMAT_UNDEFINED; // The buffer's own.
    uint32_t offset = 0;
    uint32_t stride = 0; // That of the format.
};

struct ScriptPipeline {
    std::string name;
    bool isCompute = false;
    std::vector<AttachedShader> shaders;
    std::map<BindingPlace, Binding> bindings;
    BufferRef pushConstants;
    Framebuffer framebuffer;
    std::optional<VkViewport> viewport;
    std::map<uint32_t, VertexData> vertices; // By location.
    BufferRef indices;
    Pipeline state = defaultState(); // Its one blend attachment holds for every target.
    int line = 0;

    static Pipeline defaultState();
};
using PipelineRef = Handle<ScriptPipeline>;

struct ClearValues {
    std::array<float, 4> color{};
    float colorUnit = 1; // What stands for 1 in a format that is not of integers.
    float depth = 1;
    uint32_t stencil = 0;
};

struct RunClear {
    PipelineRef pipeline;
    ClearValues values;
};

struct RunCompute {
    PipelineRef pipeline;
    std::array<uint32_t, 3> groups{};
};

struct RunRectangle {
    PipelineRef pipeline;
    std::array<float, 4> bounds{}; // Left, top, width and height.
    bool inPixels = true;          // Else in normalized device coordinates.
    bool asPatch = false;
    std::optional<std::array<uint32_t, 2>> cells; // Columns and rows of a grid.
};

struct RunArrays {
    PipelineRef pipeline;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    bool indexed = false;
    uint32_t first = 0;
    std::optional<uint32_t> count; // Else all that follow `first`.
    uint32_t firstInstance = 0;
    uint32_t instances = 1;
};

struct CopyStep {
    BufferRef from;
    BufferRef to;
};

// Makes the buffer longer if it must.
struct WriteStep {
    BufferRef buffer;
    uint64_t offset = 0;
    Blob bytes;
};

struct Tolerance {
    double amount = 0;
    bool isPercent = false;
};

struct ValueProbe {
    enum class Relation : uint8_t { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };
    BufferRef buffer;
    std::optional<DataType> type; // Else the buffer's.
    uint64_t offset = 0;
    Relation relation = Relation::Equal;
    std::optional<Tolerance> tolerance;
    std::vector<Number> values;
};

struct PixelProbe {
    BufferRef buffer;
    std::array<uint32_t, 4> area{0, 0, 1, 1}; // Left, top, width and height.
    std::vector<float> color;                 // RGB or RGBA.
    float colorUnit = 1;                      // What the script writes for 1.
    std::vector<Tolerance> tolerances;
};

struct BufferComparison {
    enum class Measure : uint8_t { Equality, RootMeanSquare, HistogramDistance };
    std::array<BufferRef, 2> buffers;
    Measure measure = Measure::Equality;
    float tolerance = 0;
};

struct Step {
    std::variant<RunClear, RunCompute, RunRectangle, RunArrays, CopyStep, WriteStep, ValueProbe, PixelProbe,
                 BufferComparison>
        action;
    int line = 0;
};

// It points into its file's text.
struct Script {
    const SourceFile& file;
    std::vector<ScriptShader> shaders;
    std::vector<ScriptBuffer> buffers;
    std::vector<ScriptPipeline> pipelines;
    std::vector<Step> steps;
    DeviceNeeds device;
    std::vector<Diagnostic> notices;
    std::vector<std::string> dataFiles;
    Budget budget{file.name};

    ScriptBuffer& operator[](BufferRef ref) { return buffers.at(ref.index); }
    const ScriptBuffer& operator[](BufferRef ref) const { return buffers.at(ref.index); }
    const ScriptShader& operator[](ShaderRef ref) const { return shaders.at(ref.index); }
    const ScriptPipeline& operator[](PipelineRef ref) const { return pipelines.at(ref.index); }

    BufferRef add(ScriptBuffer buffer);
    PipelineRef addPipeline(ScriptPipeline pipeline);
    // The path of a file that the script names on that line.
    std::string fileNamed(std::string_view name, int line) const;
    // Takes a name such as "shaderInt64" or "Float16Int8Features.shaderInt8".
    void requireFeature(std::string_view name);

    template <class... Args>
    [[noreturn]] void fail(int line, fmt::format_string<Args...> format, Args&&... args) const {
        failAt("bad-input", file.name, line, fmt::format(format, std::forward<Args>(args)...));
    }
};

// Gives the pipelines their default targets, and targets and copies their sizes. It ends the reading.
void settleSizes(Script& script);
// Takes out the padding between elements, as an image or a texel buffer needs.
void packAsTexels(Script& script, BufferRef ref, int line);

// Up to four amounts, each of which may end with a per cent sign.
std::vector<Tolerance> readTolerances(Words& words);
VkBlendOp readBlendOp(Words& words);

} // namespace reticle::amber
