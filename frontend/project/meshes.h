// A project's meshes as vertex and index buffers, and the inputs of a vertex shader that they feed.
#pragma once

#include "frontend/project/programs.h"

namespace reticle::project {

struct PartBuffers {
    std::string name;
    ResourceId vertices;
    ResourceId indices;
    uint32_t indexCount = 0;
    std::array<float, 4> baseColor{};
    ResourceId baseColorTexture; // Only if a shader samples it. White where the material has none.
};

constexpr const char* baseColorTextureName = "baseColorTexture";

class Meshes {
public:
    explicit Meshes(const Context& context) : context_(context) {}

    std::vector<PartBuffers> partsFor(const WorkProgram& program);
    // An input goes by its name, or with a warning by its location.
    void layOutVertices(const WorkProgram& program, VertexInputState& state) const;

private:
    ResourceId addOnce(const Resource& resource);

    const Context& context_;
    std::map<uint64_t, ResourceId> added_; // By their contents' identity.
};

} // namespace reticle::project
