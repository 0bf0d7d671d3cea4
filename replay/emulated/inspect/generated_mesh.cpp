#include "replay/emulated/inspect/generated_mesh.h"

#include "replay/emulated/inspect/invocation_launch.h"
#include "replay/emulated/inspect/mesh_tables.h"
#include "replay/emulated/stages/stage_chain.h"

namespace reticle::emulated {
namespace {

constexpr size_t mostMeshWords = 1 << 27;

// They tell which invocation made a vertex.
MeshTable originColumns(VkShaderStageFlagBits stage) {
    MeshTable table{
        .columns = {{.name = "primitive", .kind = NumericKind::Uint, .words = 1},
                    {.name = "invocation", .kind = NumericKind::Uint, .firstWord = 1, .words = 1}},
        .wordsPerRow = 2};
    if (stage != VK_SHADER_STAGE_GEOMETRY_BIT) {
        table.columns.push_back(
            {.name = "gl_TessCoord", .builtIn = spv::BuiltInTessCoord, .firstWord = 2, .words = 3});
        table.wordsPerRow += 3;
    }
    return table;
}

// Gives the row of each vertex.
std::map<VertexWords, uint32_t> appendBlocks(DrawMesh& mesh, const PrimitiveList& list,
                                             const VertexLayout& layout) {
    std::map<VertexWords, uint32_t> rows;
    for (const VertexBlock& block : list.blocks) {
        for (uint32_t index = 0; index < block.words.size() / layout.words(); ++index) {
            const VertexWords vertex = &block.words[size_t{index} * layout.words()];
            rows[vertex] = mesh.vertices.size();
            mesh.vertices.push_back({.index = index, .position = positionOf(vertex, layout)});
            mesh.outputs.words.insert(mesh.outputs.words.end(), vertex, vertex + mesh.outputs.wordsPerRow);
            std::vector<uint32_t>& inputs = mesh.inputs.words;
            inputs.insert(inputs.end(),
                          {block.lineage.number, block.tessCoords.empty() ? block.lineage.emitter : index});
            for (size_t axis = 0; !block.tessCoords.empty() && axis < 3; ++axis)
                inputs.push_back(std::bit_cast<uint32_t>(block.tessCoords[index][axis]));
        }
    }
    if (mesh.outputs.words.size() + mesh.inputs.words.size() > mostMeshWords)
        fail("too-large", "the draw makes over {} vertices, too many to list", mesh.vertices.size());
    return rows;
}

} // namespace

DrawMesh generatedMesh(Machine& machine, const DrawInPass& command, uint32_t instance,
                       VkShaderStageFlagBits stage) {
    const Pipeline& pipeline = machine.frame[command.draw.pipeline];
    requireStage(pipeline, stage);
    if (stage == VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT)
        fail("no-such-invocation",
             "a control shader makes no mesh; step it to see a patch, or ask for tess_evaluation");
    StageChain chain(machine, command, stage);
    const VertexLayout& layout = chain.layout();
    DrawMesh mesh{.instances = requireInstance(drawCallsOf(*machine.memory, command.draw), instance),
                  .primitiveVertices = chain.verticesEach(),
                  .inputs = originColumns(stage),
                  .outputs = tableOfWords(layout.outputs()),
                  .stage = stage};
    const bool isRasterized = stage == lastStageBeforeRasterizer(pipeline);
    Clipper clipper(layout, pipeline.raster);
    const auto append = [&](const PrimitiveList& list) {
        const std::map<VertexWords, uint32_t> rows = appendBlocks(mesh, list, layout);
        for (size_t index = 0; index < list.size(); ++index) {
            const Primitive primitive = primitiveOf(list[index]);
            MeshPrimitive& listed = mesh.primitives.emplace_back(
                isRasterized ? flawsOf(primitive, layout, clipper) : MeshPrimitive{});
            for (size_t corner = 0; corner < 3; ++corner)
                listed.vertices[corner] = rows.at(primitive.vertices[corner]);
        }
    };
    chain.run(append, DrawPart{instance});
    dropBlankBuiltIns(mesh.outputs, mesh.vertices.size());
    return mesh;
}

} // namespace reticle::emulated
