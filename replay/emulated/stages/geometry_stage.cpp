#include "replay/emulated/stages/geometry_stage.h"

#include <algorithm>

namespace reticle::emulated {
namespace {

void requireInputOf(const PrimitiveShader& shader, uint32_t verticesEach) {
    struct Kind {
        spv::ExecutionMode mode;
        uint32_t vertices;
        const char* name;
    };
    constexpr Kind kinds[] = {{spv::ExecutionModeInputPoints, 1, "points"},
                              {spv::ExecutionModeInputLines, 2, "lines"},
                              {spv::ExecutionModeTriangles, 3, "triangles"},
                              {spv::ExecutionModeInputLinesAdjacency, 4, "lines with adjacency"},
                              {spv::ExecutionModeInputTrianglesAdjacency, 6, "triangles with adjacency"}};
    for (const Kind& taken : kinds)
        if (shader.mode(taken.mode) && taken.vertices != verticesEach)
            fail("invalid-frame", "the geometry shader takes {}, but the draw gives it {}", taken.name,
                 std::ranges::find(kinds, verticesEach, &Kind::vertices)->name);
}

} // namespace

GeometryStage::GeometryStage(Machine& machine, const Draw& draw, const VertexLayout& input,
                             uint32_t verticesEach, Purpose purpose)
    : shader_(machine, draw, VK_SHADER_STAGE_GEOMETRY_BIT, purpose), layout_(shader_.interface().outputs),
      invocations_(std::max(shader_.mode(spv::ExecutionModeInvocations).value_or(1), 1U)),
      joining_{.topology = shader_.mode(spv::ExecutionModeOutputPoints) ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST
                           : shader_.mode(spv::ExecutionModeOutputLineStrip)
                               ? VK_PRIMITIVE_TOPOLOGY_LINE_STRIP
                               : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
               .lastProvokes = machine.frame[draw.pipeline].raster.lastVertexProvokes} {
    if (invocations_ > maxLanes)
        fail("unsupported", "the emulator cannot run a geometry shader with {} invocations; the most is {}",
             invocations_, maxLanes);
    requireInputOf(shader_, verticesEach);
    shader_.connect(input);
}

void GeometryStage::fill(Batch& batch, uint32_t lanes, const PrimitiveList& input, size_t first) const {
    for (uint32_t lane = 0; lane < lanes; ++lane) {
        const size_t primitive = first + lane / invocations_;
        const Lineage& lineage = input.lineages[primitive];
        shader_.giveVertices(batch, lane, input[primitive]);
        shader_.giveBuiltIns(batch, lane, {lineage.id, lineage.view, lane % invocations_});
    }
}

void GeometryStage::collect(const Batch& batch, uint32_t lane, const Lineage& lineage,
                            PrimitiveList& output) const {
    const EmittedVertices& emitted = shader_.interface().emitted;
    const uint32_t count = batch.row(emitted.count)[lane];
    if (count == 0)
        return;
    const uint32_t stride = layout_.words();
    std::vector<uint32_t>& words = output.blocks.emplace_back(VertexBlock{lineage}).words;
    words.resize(size_t{count} * stride);
    for (uint32_t word = 0; word < words.size(); ++word)
        words[word] = batch.row(emitted.first + word)[lane];

    // A vertex's strip lies where the layout has its zero word.
    const auto stripOf = [&](size_t vertex) -> uint32_t& { return words[(vertex + 1) * stride - 1]; };
    std::vector<uint32_t> joined;
    for (uint32_t first = 0, end = 1; end <= count; ++end)
        if (end == count || stripOf(end) != stripOf(first))
            joinPlaces(joining_, std::exchange(first, end), end, joined);
    for (uint32_t vertex = 0; vertex < count; ++vertex)
        stripOf(vertex) = 0;
    for (const size_t vertex : joined)
        output.vertices.push_back(&words[vertex * stride]);
    output.lineages.resize(output.vertices.size() / output.verticesEach, lineage);
}

void GeometryStage::run(const PrimitiveList& input, const PrimitiveList::Visit& visit) {
    PrimitiveList output{.verticesEach = corners()};
    // Who shares a subgroup must not depend on where a list happens to begin.
    const size_t together = shader_.interface().usesSubgroups ? 1 : maxLanes / invocations_;
    for (size_t first = 0; first < input.size(); first += together) {
        const uint32_t lanes = std::min(together, input.size() - first) * invocations_;
        const auto sourceOf = [&](uint32_t lane) {
            const size_t primitive = first + lane / invocations_;
            const Lineage& of = input.lineages[primitive];
            return LaneSource{{of.number, of.part * invocations_ + lane % invocations_, of.instance},
                              input[primitive]};
        };
        const Group& group = shader_.run(
            lanes, [&](Batch& batch) { fill(batch, lanes, input, first); }, sourceOf);
        for (uint32_t lane = 0; lane < lanes; ++lane) {
            Lineage lineage = input.lineages[first + lane / invocations_];
            lineage.emitter = lineage.part * invocations_ + lane % invocations_;
            collect(group.batches().front(), lane, lineage, output);
        }
        if (output.isFull())
            output.handTo(visit);
    }
    output.handTo(visit);
}

Launch GeometryStage::launch(const PrimitiveList& input, uint32_t number) const {
    const uint32_t primitive = input.lineages.front().number;
    const uint32_t part = number / invocations_;
    if (part >= input.size())
        fail("no-such-invocation",
             "there is no invocation {}: the geometry shader has 0 to {} for primitive {}", number,
             input.size() * invocations_ - 1, primitive);
    return shader_.launch(primitive, part * invocations_, invocations_, number,
                          [&](Batch& batch) { fill(batch, invocations_, input, part); });
}

} // namespace reticle::emulated
