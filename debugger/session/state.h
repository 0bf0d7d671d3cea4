// What a Session holds. Its methods lie in this folder, a file for each topic.
#pragma once

#include "debugger/resources/replayer.h"
#include "debugger/session.h"
#include "debugger/stand_in/stand_ins.h"
#include "debugger/stepping/stepper.h"
#include "debugger/tree/frame_tree.h"
#include "frontend/edit/edits.h"

#include <set>

namespace reticle {

// As the user gave it, so that it can be made again after an edit.
struct PickRequest {
    enum class Kind { Pixel, Thread, Vertex, Invocation };
    Kind kind = Kind::Pixel;
    // x, y and layer; a thread's id; a vertex and its instance; or a primitive, an invocation and an
    // instance.
    std::array<int64_t, 3> numbers{};
    std::optional<uint32_t> fragment;
    std::string path;             // Of the node that it is made from.
    std::optional<uint32_t> lane; // Of the quad or workgroup, to step in its place.
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_GEOMETRY_BIT; // Of an invocation.
};

// What the user should know when something is stepped in the place of a shader with no source.
struct StandInNote {
    std::string text;
    bool isWarning = false; // Then every stop has it, and not only the first.
};

// By the name of a shader's main file: the one that has its place after an edit.
using Successors = std::map<std::string, SourceFile>;

struct RunOutline;

struct Picked {
    PickRequest request;
    size_t command = 0;
    std::unique_ptr<Stepper> stepper;
    StandInNote note;
    std::shared_ptr<RunOutline> outline; // What is known of the whole run, once something has asked.
    // The invocation whose place `pickInstead` seeks, for as long as this one stays at that moment.
    std::unique_ptr<Stepper> followed;
    uint64_t followedTo = 0;
};

struct Session::State {
    State(std::string source, SessionOptions given);

    const Frame& frame() const { return loaded->frame; }
    // Fails with "no-invocation".
    Stepper& stepper() const;
    // The stop with its displays.
    Stop present();
    Display evaluate(Display display) const;
    const CodeMap& codeMap();
    std::string currentFile();

    // From the picked invocation's command, or else from the current node.
    TreeSpot spot(const std::string& relative) const;
    Picked pick(const Frame& frame, const FrameTree& frameTree, const PickRequest& request);
    Stop enter(PickRequest request);
    // Picks the invocation again, at the same place, so that it has a stop and a value for each instruction.
    void stepByInstruction();
    // Does that if the expression names a SPIR-V id.
    void prepareFor(const std::string& expression);

    // In source.cpp.
    std::unique_ptr<LoadedSource> loadEdited(const SourceOptions& given, std::span<ShaderEdit> wanted);
    void load(SourceOptions given, std::vector<ShaderEdit> wanted);
    Successors successorsIn(const Frame& next);

    // In stand_in.cpp. The pipeline is that of the last command here that has one of the stages.
    std::optional<PipelineId> currentPipeline(VkShaderStageFlags stages) const;
    const Shader& shownShader(const Frame& frame, const PipelineStage& stage);
    const Shader& steppedShader();
    std::vector<const Shader*> shownShaders();
    std::vector<SourceFile> files();
    // A copy in which every shader of those commands has a source.
    Frame frameWithSources(size_t begin, size_t end);
    using Launcher = std::function<Launch(const Frame&)>;
    Launch launchShown(const Frame& frame, size_t command, const Launcher& launchIn, StandInNote& note);

    // In profiling.cpp.
    void noteEdit(const Frame& before, const Frame& after);
    ProfileReport profileOf(const TreeNode& scope, const ProfileRequest& request);
    void offerProfileToTree();

    std::string path;
    SessionOptions options;
    Progress progress;
    SourceLoader loader;
    SourceCache editCache;
    std::vector<ShaderEdit> edits;
    StandIns standIns;
    std::set<uint32_t> visitedPipelines; // Only their shaders get stand-ins.
    std::unique_ptr<LoadedSource> loaded;
    std::unique_ptr<FrameTree> tree = std::make_unique<FrameTree>(loaded->frame);
    Replayer replayer;
    std::optional<Feedback> left; // By the loaded frame, once it has run.

    // As it was before the edits since it was last timed.
    std::optional<Frame> beforeEdit;
    bool isEditTimed = false;

    std::string here = "/"; // The current node.

    std::optional<CodeMap> code;
    std::optional<Picked> picked;
    std::vector<Trigger> triggers;
    std::vector<Display> displays;
    int lastTriggerId = 0;
    int lastDisplayId = 0;
};

// Fails with "no-such-invocation", saying that the node lacks what is wanted of a draw.
size_t lastDrawIn(const Frame& frame, const TreeNode& node, const char* wanted);
// By its name in the tree, or any that --stage takes. Fails with "bad-arguments".
VkShaderStageFlagBits stageBeforeRasterizer(const std::string& name);

} // namespace reticle
