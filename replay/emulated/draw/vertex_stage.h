// Fetches a draw's attributes and runs its vertex shader.
//
// The invocations of one call are numbered through all its instances. When the shader uses subgroups each
// instance starts a new one, and the numbers in the gap stay unused.
#pragma once

#include "replay/emulated/draw/assembly.h"
#include "replay/emulated/machine/bound_stage.h"
#include "replay/emulated/raster/primitive.h"

namespace reticle::emulated {

// Some instances of one call.
struct ShadedVertices {
    const Assembly& assembly;
    uint32_t firstInstance = 0;
    uint64_t wordsPerInstance = 0;
    uint32_t wordsPerVertex = 0;
    std::vector<uint32_t> words;

    VertexWords at(uint32_t instance, uint32_t place) const {
        return &words[(instance - firstInstance) * wordsPerInstance +
                      uint64_t{assembly.invocationAt[place]} * wordsPerVertex];
    }
};

class VertexStage {
public:
    VertexStage(Machine& machine, const Draw& draw, Purpose purpose);

    const BoundStage& bound() const { return bound_; }
    const VertexLayout& layout() const { return layout_; }
    // The most that a batch has made so far.
    uint64_t loopPasses() const;

    uint64_t invocationsPerInstance(const Assembly& assembly) const;
    // Gives a batch's lanes the invocations from `first` on, and starts it.
    void start(Batch& batch, const Assembly& assembly, uint64_t first, uint32_t count) const;
    ShadedVertices shade(const Assembly& assembly, uint32_t firstInstance, uint32_t instances);

private:
    // One location, and the input words that read it.
    struct Attribute {
        std::span<const std::byte> bytes;
        const FormatInfo* format = nullptr; // Without one, the location is not bound.
        uint32_t size = 0;
        VkVertexInputBindingDescription binding{};
        uint32_t divisor = 1;
        std::vector<StageWord> words;

        Texel fetch(uint32_t vertexIndex, uint32_t instanceIndex, uint32_t firstInstance) const;
    };
    struct Worker {
        std::unique_ptr<Group> group;
        uint64_t loopPasses = 0;
    };

    Attribute attributeAt(const Draw& draw, uint32_t location) const;
    uint32_t builtInWord(spv::BuiltIn builtIn, const DrawCall& call, uint32_t vertexIndex,
                         uint32_t instanceIndex) const;

    Machine& machine_;
    BoundStage bound_;
    VertexLayout layout_;
    bool isIndexed_;
    std::map<uint32_t, Attribute> attributes_;
    std::vector<StageWord> builtIns_;
    std::vector<Worker> workers_;
};

} // namespace reticle::emulated
