#include "replay/emulated/inspect/vertex_inspection.h"

#include "base/memory/room.h"
#include "replay/emulated/draw/vertex_stage.h"
#include "replay/emulated/inspect/mesh_tables.h"

#include <algorithm>

namespace reticle::emulated {
namespace {

// A row for each invocation of the instance, as the shader gets them.
std::vector<uint32_t> inputsOfInstance(const VertexStage& stage, const Assembly& assembly,
                                       uint32_t instance) {
    const std::unique_ptr<Group> group = stage.bound().makeGroup(maxLanes);
    Batch& batch = group->batches().front();
    std::vector<uint32_t> words;
    for (size_t first = 0; first < assembly.vertexIndices.size(); first += maxLanes) {
        const uint32_t count = std::min<size_t>(maxLanes, assembly.vertexIndices.size() - first);
        stage.start(batch, assembly, instance * stage.invocationsPerInstance(assembly) + first, count);
        for (uint32_t lane = 0; lane < count; ++lane)
            for (const StageWord& input : stage.bound().interface().inputs)
                words.push_back(batch.row(input.slot)[lane]);
    }
    return words;
}

void appendVertices(DrawMesh& mesh, const VertexStage& stage, const ShadedVertices& shaded,
                    uint32_t instance) {
    const Assembly& assembly = shaded.assembly;
    const std::vector<uint32_t> inputs = inputsOfInstance(stage, assembly, instance);
    for (uint32_t place = 0; place < assembly.call.count; ++place) {
        const size_t invocation = assembly.invocationAt[place];
        if (invocation == Assembly::restart)
            continue;
        const size_t row = assembly.call.firstPlace + place;
        const VertexWords outputs = shaded.at(instance, place);
        mesh.vertices[row] = {.index = assembly.vertexIndices[invocation],
                              .position = positionOf(outputs, stage.layout())};
        const uint32_t inputWords = mesh.inputs.wordsPerRow;
        const uint32_t outputWords = mesh.outputs.wordsPerRow;
        std::copy_n(inputs.data() + invocation * inputWords, inputWords,
                    mesh.inputs.words.data() + row * inputWords);
        std::copy_n(outputs, outputWords, mesh.outputs.words.data() + row * outputWords);
    }
}

// Only what goes straight to the rasterizer can be called flawed.
void appendPrimitives(DrawMesh& mesh, const VertexLayout& layout, const ShadedVertices& shaded,
                      const Pipeline& pipeline) {
    const Assembly& assembly = shaded.assembly;
    const bool isRasterized = lastStageBeforeRasterizer(pipeline) == VK_SHADER_STAGE_VERTEX_BIT;
    Clipper clipper(layout, pipeline.raster);
    for (uint32_t id = 0; id < assembly.primitiveCount(); ++id) {
        std::array<uint32_t, 3> places{};
        Primitive primitive{.corners = assembly.verticesEach};
        for (uint32_t corner = 0; corner < 3; ++corner) {
            places[corner] = assembly.primitive(id)[std::min(corner, primitive.corners - 1)];
            primitive.vertices[corner] =
                shaded.at(shaded.firstInstance, places[corner] - assembly.call.firstPlace);
        }
        mesh.primitives.push_back(isRasterized ? flawsOf(primitive, layout, clipper) : MeshPrimitive{});
        mesh.primitives.back().vertices = places;
    }
}

uint32_t placesOfCalls(const std::vector<DrawCall>& calls) {
    return calls.empty() ? 0 : calls.back().firstPlace + calls.back().count;
}

} // namespace

DrawMesh meshOfVertices(Machine& machine, const DrawInPass& command, uint32_t instance) {
    const Draw& draw = command.draw;
    const Pipeline& pipeline = machine.frame[draw.pipeline];
    VertexStage stage(machine, draw, Purpose::Running);
    const std::vector<DrawCall> calls = drawCallsOf(*machine.memory, draw);
    // A patch shows as its control points.
    const VkPrimitiveTopology topology = pipeline.vertexInput.topology;
    const Joining joining{.topology = topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST
                                          ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST
                                          : topology,
                          .lastProvokes = pipeline.raster.lastVertexProvokes};
    DrawMesh mesh{.instances = requireInstance(calls, instance),
                  .primitiveVertices = verticesOfPrimitive(joining),
                  .inputs = tableOfWords(stage.bound().interface().inputs),
                  .outputs = tableOfWords(stage.bound().interface().outputs)};

    const uint64_t words = uint64_t{mesh.inputs.wordsPerRow} + mesh.outputs.wordsPerRow;
    requireRoom(placesOfCalls(calls) * (sizeof mesh.vertices[0] + words * sizeof(uint32_t)),
                "the draw's mesh");
    mesh.vertices.assign(placesOfCalls(calls), {.isRestart = true});
    for (MeshTable* table : {&mesh.inputs, &mesh.outputs})
        table->words.resize(mesh.vertices.size() * table->wordsPerRow);
    for (const DrawCall& call : calls) {
        if (instance >= call.instances)
            continue;
        Assembly assembly =
            assemble(*machine.memory, draw, pipeline.vertexInput.primitiveRestart, joining, call);
        assembly.call.view = command.firstView();
        const ShadedVertices shaded = stage.shade(assembly, instance, 1);
        appendVertices(mesh, stage, shaded, instance);
        appendPrimitives(mesh, stage.layout(), shaded, pipeline);
    }
    dropBlankBuiltIns(mesh.outputs, mesh.vertices.size());
    return mesh;
}

Launch launchVertex(Machine& machine, const DrawInPass& command, const VertexPick& pick) {
    const Draw& draw = command.draw;
    const VertexStage stage(machine, draw, Purpose::Stepping);
    const std::vector<DrawCall> calls = drawCallsOf(*machine.memory, draw);
    if (calls.empty())
        fail("no-such-invocation", "the draw has no vertices");
    if (pick.vertex >= placesOfCalls(calls))
        fail("no-such-invocation", "there is no vertex {}: the draw has vertices 0 to {}", pick.vertex,
             placesOfCalls(calls) - 1);
    const DrawCall& call =
        *std::prev(std::ranges::upper_bound(calls, pick.vertex, {}, &DrawCall::firstPlace));
    requireInstance({call}, pick.instance);
    const Pipeline& pipeline = machine.frame[draw.pipeline];
    Assembly assembly =
        assemble(*machine.memory, draw, pipeline.vertexInput.primitiveRestart, joiningOf(pipeline), call);
    assembly.call.view = command.firstView();
    const uint32_t invocation = assembly.invocationAt[pick.vertex - call.firstPlace];
    if (invocation == Assembly::restart)
        fail("no-such-invocation", "vertex {} of the draw is a primitive restart", pick.vertex);

    const ShaderInterface& shader = stage.bound().interface();
    const uint32_t together = shader.usesSubgroups ? shader.subgroupSize : 1;
    const uint32_t first = invocation / together * together;
    const uint32_t count = std::min<size_t>(together, assembly.vertexIndices.size() - first);
    Launch launch = stage.bound().makeLaunch(count);
    stage.start(launch.group->batches().front(), assembly,
                pick.instance * stage.invocationsPerInstance(assembly) + first, count);
    launch.picked = invocation - first;
    for (uint32_t member = first; member < first + count; ++member) {
        const uint32_t place =
            std::ranges::find(assembly.invocationAt, member) - assembly.invocationAt.begin();
        launch.members.push_back(
            {member == invocation ? pick.vertex : call.firstPlace + place, pick.instance, 0});
    }
    return launch;
}

} // namespace reticle::emulated
