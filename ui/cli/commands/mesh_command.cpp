#include "base/files.h"
#include "base/saving/save.h"
#include "ui/cli/commands/frame_commands.h"
#include "ui/cli/commands/row_range.h"
#include "ui/cli/output/mesh.h"
#include "ui/cli/output/values.h"

#include <fmt/format.h>

namespace reticle {
namespace {

using MeshEncoder = std::string (*)(const DrawMesh&);

MeshEncoder meshEncoderFor(const std::string& file) {
    const std::string extension = extensionOf(file);
    if (extension != ".csv" && extension != ".obj")
        failAt("bad-extension", file, 0, "a mesh can be saved only as .csv or .obj");
    checkWritable(file);
    return extension == ".csv" ? csvOfMesh : objOfMesh;
}

void addVertices(Reply& reply, const DrawMesh& mesh, const RowRange& range) {
    Json json = Json::array();
    std::vector<TextRow> table{headingsOfVertices(mesh)};
    for (uint64_t vertex = range.first(); vertex < range.end(mesh.vertices.size()); ++vertex) {
        json.append(jsonOfVertex(mesh, vertex));
        table.push_back(textOfVertex(mesh, vertex));
    }
    reply.json.add("vertices", json);
    reply.text.add(textOfTable(table));
    range.markIfPart(reply, mesh.vertices.size());
}

void addFlaggedPrimitives(Reply& reply, const DrawMesh& mesh, uint64_t limit) {
    Json json = Json::array();
    std::vector<TextRow> table;
    uint64_t total = 0;
    for (size_t index = 0; index < mesh.primitives.size(); ++index) {
        const std::vector<std::string_view> flags = flagsOf(mesh.primitives[index]);
        if (flags.empty() || (++total > limit && limit != 0))
            continue;
        const std::span<const uint32_t> vertices = verticesOf(mesh, mesh.primitives[index]);
        json.append(Json::object(
            {{"primitive", index}, {"vertices", Json::array(vertices)}, {"flags", Json::array(flags)}}));
        table.push_back({{fmt::format("primitive {}", index)},
                         {fmt::format("vertices {}", fmt::join(vertices, ", "))},
                         {fmt::to_string(fmt::join(flags, ", ")), Style::Warning}});
    }
    reply.json.add("flagged", json);
    reply.json.add("flagged_total", total);
    reply.text.line(fmt::format("Degenerate, NaN or off screen: {} of {}", total,
                                counted(mesh.primitives.size(), "primitive")));
    reply.text.add(textOfTable(table));
    if (table.size() < total)
        reply.text.line(cutRemark(table.size(), total), Style::Faint);
}

Reply showMesh(Request& request) {
    const std::optional<std::string> out = request.words.option("--out");
    const uint32_t instance = request.words.numberOption<uint32_t>("--instance").value_or(0);
    const std::string stage = request.words.option("--stage").value_or("");
    const RowRange range(request);
    if (out && range.wasGiven())
        fail("bad-arguments", "--out saves the whole mesh, so it takes no range");
    const MeshEncoder encode = out ? meshEncoderFor(*out) : nullptr;
    const DrawMesh mesh = request.session.mesh(request.words.restAsName(), instance, stage);

    Reply reply{Json::object(
        {{"instance", instance}, {"instances", mesh.instances}, {"primitives", mesh.primitives.size()}})};
    reply.json.add("stage", stageName(mesh.stage));
    if (mesh.stage != VK_SHADER_STAGE_VERTEX_BIT)
        reply.text.line(
            fmt::format("After the {} shader; 'mesh --stage vertex' shows the draw's own vertices",
                        stageName(mesh.stage)));
    if (mesh.instances > 1)
        reply.text.line(fmt::format("Instance {} of {}", instance, mesh.instances));
    if (out) {
        writeFile(*out, encode(mesh));
        reply.json.add("file", *out);
        reply.text.add("Saved ").line(*out, Style::Place);
    } else {
        addVertices(reply, mesh, range);
    }
    addFlaggedPrimitives(reply, mesh, range.count() == 0 ? 0 : request.limit);
    return reply;
}

} // namespace

DebugCommand meshCommand() {
    return {
        .name = "mesh",
        .arguments = "[PATH] [--instance N] [--stage STAGE] [--out FILE] [N-M]",
        .help = "Show or save a draw's vertices, before and after its shader",
        .handler = showMesh,
        .completes = Completes::Paths,
        .details =
            "It flags the primitives that are degenerate, NaN or off screen. It leaves out `gl_PointSize`, "
            "`gl_ClipDistance` and `gl_CullDistance` where they are 0 in every vertex.\n\n"
            "It shows what reaches the rasterizer, unless STAGE (`vertex` or `tess_evaluation`) is an "
            "earlier shader. After tessellation or a geometry shader, each vertex's inputs are the numbers "
            "that `invocation` takes.\n\n"
            "A `.csv` has a row for each vertex: `vertex`, `index`, then a column for each component, such "
            "as `in.position.x` and `out.gl_Position.w`. An `.obj` has the positions after the shader, "
            "divided by w, without the primitives that have a NaN or a vertex behind the eye.",
        .example = "mesh 0-9\nmesh --out draw.obj",
        .result = "{instance: integer, instances: integer, primitives: integer (how many), stage: string, "
                  "file?: string, "
                  "vertices?: [{vertex: integer, index?: integer, inputs?: any, outputs?: any, restart?: "
                  "boolean}], flagged: [{primitive: integer, vertices: [integer], flags: ['degenerate' | "
                  "'nan' | 'off-screen']}], flagged_total: integer (primitives), ...cut}"};
}

} // namespace reticle
