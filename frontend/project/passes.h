// Adds the commands of a project's passes to its frame.
#pragma once

#include "frontend/project/cameras.h"
#include "frontend/project/meshes.h"
#include "frontend/project/resources.h"

namespace reticle::project {

class Passes {
public:
    // Compiles every shader.
    Passes(const Context& context, Resources& resources);

    void add(size_t index, uint32_t frameNumber);
    // Fails with "too-large" if so many frames would take too many commands.
    void checkFrameCount(uint64_t frames) const;
    // The first target of the last pass that has one.
    std::optional<Located> lastTarget() const;
    // Whether the last pass to draw into the target leaves its alpha meaningless, as Shadertoy's do.
    bool leavesOpaque(const std::string& target) const;

private:
    PassInputs inputsFor(const PassSpec& pass, const WorkProgram& program, Extent size, uint32_t frameNumber);
    void addDispatch(const PassSpec& pass, const WorkProgram& program, uint32_t frameNumber);
    void addDraws(const PassSpec& pass, WorkProgram& program, uint32_t frameNumber,
                  std::vector<Command>& draws);
    PipelineId graphicsPipeline(const PassSpec& pass, WorkProgram& program);

    const Context& context_;
    Frame& frame_;
    Resources& resources_;
    Cameras cameras_{context_};
    Meshes meshes_{context_};
    std::vector<std::vector<WorkProgram>> programs_; // By pass.
    std::map<const WorkSpec*, PipelineId> pipelines_;
    uint64_t meshDraws_ = 0;
};

} // namespace reticle::project
