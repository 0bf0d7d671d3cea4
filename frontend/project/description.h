// A project file as plain data. Names that refer to other parts are not yet looked up, and keep their line.
#pragma once

#include "frame/frame.h"
#include "frontend/data/scalar.h"
#include "frontend/glsl/compile.h"
#include "frontend/project/table.h"

namespace reticle::project {

constexpr uint32_t mostImageSide = 1U << 14;
constexpr uint32_t mostBufferBytes = 1U << 31;
constexpr const char* defaultTarget = "picture";

struct Located {
    std::string text;
    int line = 0;
};
using LocatedMap = std::map<std::string, Located>;

// A texture if it has files, and else a target.
struct ImageSpec {
    std::vector<Located> files; // Several are layers, or a cube's faces.
    bool isSrgb = false;
    bool hasMipmaps = false;
    Sampler sampler;
    VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    std::optional<std::array<uint32_t, 2>> size;
    float scale = 1; // Of the project's size, when it has none of its own.
    uint32_t samples = 1;
    bool feedback = false;
    int line = 0;
};

struct BufferSpec {
    std::optional<Located> file;
    std::optional<Scalar> type;
    std::vector<Number> data;
    uint32_t size = 0; // In bytes, at least.
    bool feedback = false;
    int line = 0;
};

// Angles are in degrees.
struct CameraSpec {
    std::array<float, 3> target{};
    float distance = 5;
    float yaw = 30;
    float pitch = 20;
    float spin = 0; // A second.
    float fov = 45;
    std::optional<float> orthographicHeight;
    float near = 0.1F;
    float far = 100;
};

struct Placement {
    std::array<float, 3> position{};
    std::array<float, 3> rotation{};
    std::array<float, 3> spin{};
    std::array<float, 3> scale{1, 1, 1};
};

// One draw or dispatch, with what it takes over from its pass and its project.
struct WorkSpec {
    std::string name;
    std::map<VkShaderStageFlagBits, Located> shaders;
    std::map<VkShaderStageFlagBits, std::string> entries;
    std::optional<Dialect> dialect; // With none, each shader's content tells.
    LocatedMap defines;
    LocatedMap uniforms; // As --set takes them.
    LocatedMap bindings; // A shader's name for a resource, to the project's.

    std::optional<Located> mesh;
    std::optional<uint32_t> vertices;
    uint32_t instances = 1;
    Placement placement;
    Pipeline state; // Its one blend attachment holds for every target.
    bool setsDepthTest = false;
    std::optional<VkRect2D> viewport; // As the picture is seen, and so is the scissor.
    std::optional<VkRect2D> scissor;

    std::optional<std::array<uint32_t, 3>> groups;
    std::optional<std::array<uint32_t, 3>> threads;
    int line = 0;

    bool isCompute() const { return shaders.contains(VK_SHADER_STAGE_COMPUTE_BIT); }
    bool isFullScreen() const { return !mesh && !vertices; }
};

struct PassSpec {
    std::string name;
    std::vector<Located> colors;
    std::optional<Located> depth;
    bool wantsDepth = false;    // One of its own, if it names none.
    std::optional<bool> clears; // By default, what no pass has written yet, but for feedback.
    std::array<float, 4> clearColor{0, 0, 0, 1};
    float clearDepth = 1;
    std::optional<Located> camera;
    std::optional<Located> drawsOf; // The pass whose meshes it draws again, with its own shaders and state.
    std::vector<WorkSpec> work;
    int line = 0;
};

// Bounds the draws and dispatches of a project. Each has a copy of all that it takes over, so a short file
// could ask for any amount of memory.
class WorkBudget {
public:
    explicit WorkBudget(std::string file) : file_(std::move(file)) {}

    // Fails with "too-large".
    void spend(const WorkSpec& work);

private:
    std::string file_;
    size_t count_ = 0;
    size_t bytes_ = 0;
};

struct ExpectSpec {
    std::optional<Located> resource; // Else the output.
    std::optional<Located> after;
    std::optional<uint32_t> frame;
    std::optional<std::array<uint32_t, 4>> area; // Left, top, width and height.
    uint32_t index = 0;
    std::optional<Scalar> type;
    std::vector<Number> values;
    std::optional<float> tolerance;
    int line = 0;
};

struct Description {
    SourceFile file;
    std::array<uint32_t, 2> size{640, 360};
    std::optional<Located> output;
    std::map<std::string, ImageSpec> images;
    std::map<std::string, BufferSpec> buffers;
    std::map<std::string, CameraSpec> cameras{{"camera", {}}};
    std::vector<PassSpec> passes;
    std::vector<ExpectSpec> expectations;

    // A path that the project wrote, as one that can be opened. Fails if there is no such file.
    std::string locate(const Located& path) const;
    // The same path as the user would name it: from the project's folder, in the file's own letter case.
    std::string nameOf(const std::string& locatedPath) const;

    // Fails if there is none.
    const PassSpec& passNamed(const Located& name) const;

    // Gives the line to a failure of `work` that names no place.
    template <class Work>
    auto atLine(int line, const Work& work) const {
        try {
            return work();
        } catch (const Error& error) {
            if (!error.diagnostics().empty())
                throw;
            failAt(error.code().c_str(), file.name, line, error.what());
        }
    }

    template <class... Args>
    [[noreturn]] void fail(int line, fmt::format_string<Args...> format, Args&&... args) const {
        failAt("bad-input", file.name, line, fmt::format(format, std::forward<Args>(args)...));
    }
};

Description readDescription(const SourceFile& file);

// The parts of it. `inherited` holds what the project gives to every pass.
PassSpec readPass(Table& table, const WorkSpec& inherited, size_t index, WorkBudget& budget);
void borrowDraws(const Description& project, PassSpec& pass, WorkBudget& budget);
void readShaderSettings(Table& table, WorkSpec& work);
void readPipelineState(Table& table, WorkSpec& work);
Located located(const Value& value);
Located locatedPath(const Value& value);

} // namespace reticle::project
