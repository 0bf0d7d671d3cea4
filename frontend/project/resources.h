// A project's targets, textures and buffers as resources of the frame, each made on its first use.
#pragma once

#include "frontend/project/programs.h"

namespace reticle::project {

// Commands that it needs are added to the frame at once, so ask it for things before the pass begins.
class Resources {
public:
    explicit Resources(const Context& context) : context_(context), frame_(context.loaded.frame) {}

    // For every pass, before anything else. A target's rows run the way that its writers count them.
    void notePass(const PassSpec& pass, const std::vector<WorkProgram>& programs);

    // What is not feedback starts anew.
    void beginFrame();
    // After the last frame.
    void carryFeedback();
    // These three go in this order. A shader that reads what its pass writes gets a copy from before the
    // pass.
    void beginPass(const PassSpec& pass, const std::vector<WorkProgram>& programs);
    Descriptor descriptorFor(const Connection& connection, bool bottomUp);
    BeginPass attachTargets(const PassSpec& pass, bool bottomUp);

    // As a user sees it, which for a multisampled target is resolved.
    ResourceId shown(const Located& name);
    Extent sizeOfTarget(const Located& name) const;
    // Its width, height and samples.
    ImageShape shapeOfPass(const PassSpec& pass) const;

private:
    struct State {
        ResourceId resource;
        ResourceId samples;           // Of a multisampled colour target, which resolve into `resource`.
        std::optional<bool> bottomUp; // None if nothing writes it.
        bool writtenInFrame = false;
        bool holdsEarlierFrame = false;
    };

    const ImageSpec& targetNamed(const Located& name) const;
    State& target(const Located& name);
    State& buffer(const std::string& name);
    // Unless it `keeps` what an earlier frame left, its first contents are put back.
    void use(State& state, bool keeps, bool writes);
    Attachment attach(const Located& name, const PassSpec& pass, bool isDepth);
    Attachment ownDepth(const PassSpec& pass, const ImageShape& shape, bool bottomUp);
    ResourceId texture(const Connection& connection, bool bottomUp);
    ResourceId targetFor(const Connection& connection, bool bottomUp);
    ResourceId snapshot(ResourceId image, bool flipped);

    const Context& context_;
    Frame& frame_;
    std::map<std::string, State> states_;
    std::map<std::string, ResourceId> ownDepths_;                 // By pass.
    std::map<std::pair<ResourceId, bool>, ResourceId> snapshots_; // By image, and whether it is flipped.
    std::set<ResourceId> freshSnapshots_;                         // Those taken for this pass.
    std::set<std::string> writtenByPass_;
};

} // namespace reticle::project
