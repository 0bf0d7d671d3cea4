#include "replay/emulated/inspect/vertex_inspection.h"

#include "replay/emulated/draw/vertex_stage.h"
#include "replay/emulated/raster/clipper.h"

#include <algorithm>

namespace reticle::emulated {
namespace {

std::string nameOfWord(const StageWord& word) {
    if (word.builtIn == spv::BuiltInPosition)
        return "gl_Position";
    if (!word.name.empty())
        return word.name;
    return word.builtIn ? fmt::format("builtIn{}", static_cast<int>(*word.builtIn))
                        : fmt::format("location{}", word.location);
}

MeshTable tableOfWords(std::span<const StageWord> words) {
    MeshTable table{.wordsPerRow = static_cast<uint32_t>(words.size())};
    for (uint32_t index = 0; index < words.size(); ++index) {
        const StageWord& word = words[index];
        const MeshColumn column{.name = nameOfWord(word),
                                .builtIn = word.builtIn,
                                .location = word.location,
                                .kind = word.isFloat    ? NumericKind::Sfloat
                                        : word.isSigned ? NumericKind::Sint
                                                        : NumericKind::Uint,
                                .firstWord = index};
        const auto variableOf = [](const MeshColumn& of) {
            return std::tie(of.name, of.builtIn, of.location);
        };
        if (table.columns.empty() || variableOf(table.columns.back()) != variableOf(column))
            table.columns.push_back(column);
        ++table.columns.back().words;
    }
    return table;
}

// A variable that spans several locations has a column for each, as "weights[0]" and "weights[1]".
void numberRepeatedNames(std::vector<MeshColumn>& columns) {
    std::map<std::string, std::vector<MeshColumn*>> byName;
    for (MeshColumn& column : columns)
        byName[column.name].push_back(&column);
    for (const auto& [name, alike] : byName)
        for (size_t index = 0; alike.size() > 1 && index < alike.size(); ++index)
            alike[index]->name = fmt::format("{}[{}]", name, index);
}

// Compilers declare all of gl_PerVertex, whichever members a shader writes.
void dropBlankBuiltIns(MeshTable& outputs, size_t vertices) {
    std::erase_if(outputs.columns, [&](const MeshColumn& column) {
        for (size_t vertex = 0; vertex < vertices; ++vertex)
            if (std::ranges::count(outputs.at(vertex, column), 0U) != column.words)
                return false;
        const spv::BuiltIn builtIn = column.builtIn.value_or(spv::BuiltInMax);
        return builtIn == spv::BuiltInPointSize || builtIn == spv::BuiltInClipDistance ||
               builtIn == spv::BuiltInCullDistance;
    });
}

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
        mesh.vertices[row] = {.index = assembly.vertexIndices[invocation]};
        for (size_t axis = 0; axis < 4; ++axis)
            mesh.vertices[row].position[axis] = floatAt(outputs, stage.layout().position[axis]);
        const uint32_t inputWords = mesh.inputs.wordsPerRow;
        const uint32_t outputWords = mesh.outputs.wordsPerRow;
        std::copy_n(inputs.data() + invocation * inputWords, inputWords,
                    mesh.inputs.words.data() + row * inputWords);
        std::copy_n(outputs, outputWords, mesh.outputs.words.data() + row * outputWords);
    }
}

// Points on the screen are in line, or the same, when their (x, y, w) are linearly dependent.
bool isDegenerate(const DrawMesh& mesh, const Primitive& primitive) {
    using Vector = std::array<double, 3>;
    const auto homogeneous = [&](size_t corner) {
        const std::array<float, 4>& position = mesh.vertices[primitive.places[corner]].position;
        return Vector{position[0], position[1], position[3]};
    };
    const auto [a, b, c] = std::array{homogeneous(0), homogeneous(1), homogeneous(2)};
    const Vector normal{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    if (primitive.corners < 3)
        return primitive.corners == 2 && normal == Vector{};
    return a == c || b == c || normal[0] * c[0] + normal[1] * c[1] + normal[2] * c[2] == 0;
}

void appendPrimitives(DrawMesh& mesh, const VertexStage& stage, const ShadedVertices& shaded,
                      uint32_t instance, bool clipsDepth) {
    Clipper clipper(stage.layout(), clipsDepth);
    for (uint32_t number = 0; number < shaded.assembly.primitives.size(); ++number) {
        const Primitive primitive = shaded.primitive(instance, number);
        const bool isFinite = hasFinitePositions(primitive, stage.layout());
        mesh.primitives.push_back({.vertices = primitive.places,
                                   .isDegenerate = isFinite && isDegenerate(mesh, primitive),
                                   .isNan = !isFinite,
                                   .isOffScreen = isFinite && clipper.clip(primitive).empty()});
    }
}

[[noreturn]] void refuseInstance(uint32_t instance, uint32_t instances) {
    fail("no-such-invocation", "there is no instance {}: the draw has instances 0 to {}", instance,
         instances - 1);
}

uint32_t placesOfCalls(const std::vector<DrawCall>& calls) {
    return calls.empty() ? 0 : calls.back().firstPlace + calls.back().count;
}

} // namespace

DrawMesh meshOfDraw(Machine& machine, const Draw& draw, uint32_t instance) {
    const Pipeline& pipeline = machine.frame[draw.pipeline];
    VertexStage stage(machine, draw, Purpose::Running);
    const std::vector<DrawCall> calls = drawCallsOf(*machine.memory, draw);
    DrawMesh mesh{.primitiveVertices = cornersOf(pipeline.vertexInput.topology),
                  .inputs = tableOfWords(stage.bound().interface().inputs),
                  .outputs = tableOfWords(stage.bound().interface().outputs)};
    for (const DrawCall& call : calls)
        mesh.instances = std::max(mesh.instances, call.instances);
    if (!calls.empty() && instance >= mesh.instances)
        refuseInstance(instance, mesh.instances);

    mesh.vertices.assign(placesOfCalls(calls), {.isRestart = true});
    for (MeshTable* table : {&mesh.inputs, &mesh.outputs}) {
        table->words.resize(mesh.vertices.size() * table->wordsPerRow);
        numberRepeatedNames(table->columns);
    }
    for (const DrawCall& call : calls) {
        if (instance >= call.instances)
            continue;
        const Assembly assembly = assemble(*machine.memory, draw, pipeline.vertexInput, call);
        const ShadedVertices shaded = stage.shade(assembly, instance, 1);
        appendVertices(mesh, stage, shaded, instance);
        appendPrimitives(mesh, stage, shaded, instance, !pipeline.raster.depthClamp);
    }
    dropBlankBuiltIns(mesh.outputs, mesh.vertices.size());
    return mesh;
}

Launch launchVertex(Machine& machine, const Draw& draw, const VertexPick& pick) {
    const VertexStage stage(machine, draw, Purpose::Stepping);
    const std::vector<DrawCall> calls = drawCallsOf(*machine.memory, draw);
    if (calls.empty())
        fail("no-such-invocation", "the draw has no vertices");
    if (pick.vertex >= placesOfCalls(calls))
        fail("no-such-invocation", "there is no vertex {}: the draw has vertices 0 to {}", pick.vertex,
             placesOfCalls(calls) - 1);
    const DrawCall& call =
        *std::prev(std::ranges::upper_bound(calls, pick.vertex, {}, &DrawCall::firstPlace));
    if (pick.instance >= call.instances)
        refuseInstance(pick.instance, call.instances);
    const Assembly assembly = assemble(*machine.memory, draw, machine.frame[draw.pipeline].vertexInput, call);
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
