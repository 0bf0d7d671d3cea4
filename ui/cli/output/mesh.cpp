#include "ui/cli/output/mesh.h"

#include "base/escaping/csv_cell.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace reticle {
namespace {

template <class Use>
auto useWordAs(NumericKind kind, uint32_t word, Use use) {
    if (kind == NumericKind::Sint)
        return use(std::bit_cast<int32_t>(word));
    return kind == NumericKind::Uint ? use(word) : use(std::bit_cast<float>(word));
}

std::vector<std::string> spellComponents(const MeshTable& table, size_t vertex, const MeshColumn& column) {
    std::vector<std::string> numbers;
    for (const uint32_t word : table.at(vertex, column))
        numbers.push_back(useWordAs(column.kind, word, [](auto number) { return fmt::to_string(number); }));
    return numbers;
}

Json jsonOfMeshRow(const MeshTable& table, size_t vertex) {
    Json row = Json::object();
    for (const MeshColumn& column : table.columns) {
        const auto jsonOfWord = [&](uint32_t word) {
            return useWordAs(column.kind, word, [](auto number) { return Json(number); });
        };
        const std::span<const uint32_t> words = table.at(vertex, column);
        row.add(column.name, words.size() == 1 ? jsonOfWord(words[0]) : Json::array(words, jsonOfWord));
    }
    return row;
}

std::array<std::pair<const char*, const MeshTable*>, 2> sidesOf(const DrawMesh& mesh) {
    return {{{"in", &mesh.inputs}, {"out", &mesh.outputs}}};
}

std::string csvHeading(const char* side, const MeshColumn& column, uint32_t component) {
    std::string name = fmt::format("{}.{}", side, column.name);
    if (column.words > 1)
        name += column.words <= 4 ? std::string{'.', "xyzw"[component]} : fmt::format("[{}]", component);
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '[' || letter == ']';
    };
    return std::ranges::all_of(name, isPlain) ? name : csvCell(name);
}

std::optional<std::array<float, 3>> projectedPosition(const DrawVertex& vertex) {
    const auto [x, y, z, w] = vertex.position;
    const std::array<float, 3> point{x / w, y / w, z / w};
    const bool isFinite = std::ranges::all_of(point, [](float each) { return std::isfinite(each); });
    return w > 0 && isFinite ? std::optional(point) : std::nullopt;
}

} // namespace

Json jsonOfVertex(const DrawMesh& mesh, size_t vertex) {
    if (mesh.vertices[vertex].isRestart)
        return Json::object({{"vertex", vertex}, {"restart", true}});
    return Json::object({{"vertex", vertex},
                         {"index", mesh.vertices[vertex].index},
                         {"inputs", jsonOfMeshRow(mesh.inputs, vertex)},
                         {"outputs", jsonOfMeshRow(mesh.outputs, vertex)}});
}

TextRow headingsOfVertices(const DrawMesh& mesh) {
    TextRow row{{"vertex", Style::Faint}, {"index", Style::Faint}};
    for (const auto& [side, table] : sidesOf(mesh))
        for (const MeshColumn& column : table->columns)
            row.push_back({fmt::format("{} {}", side, column.name), Style::Name});
    return row;
}

TextRow textOfVertex(const DrawMesh& mesh, size_t vertex) {
    if (mesh.vertices[vertex].isRestart)
        return {{std::to_string(vertex)}, {"restart", Style::Faint}};
    TextRow row{{std::to_string(vertex)}, {std::to_string(mesh.vertices[vertex].index)}};
    for (const auto& [side, table] : sidesOf(mesh))
        for (const MeshColumn& column : table->columns) {
            const std::vector<std::string> numbers = spellComponents(*table, vertex, column);
            row.push_back({numbers.size() == 1 ? numbers[0] : fmt::format("({})", fmt::join(numbers, ", "))});
        }
    return row;
}

std::vector<std::string_view> flagsOf(const MeshPrimitive& primitive) {
    std::vector<std::string_view> flags;
    if (primitive.isDegenerate)
        flags.emplace_back("degenerate");
    if (primitive.isNan)
        flags.emplace_back("nan");
    if (primitive.isOffScreen)
        flags.emplace_back("off-screen");
    return flags;
}

std::span<const uint32_t> verticesOf(const DrawMesh& mesh, const MeshPrimitive& primitive) {
    return std::span(primitive.vertices).first(mesh.primitiveVertices);
}

std::string csvOfMesh(const DrawMesh& mesh) {
    std::string file = "vertex,index";
    for (const auto& [side, table] : sidesOf(mesh))
        for (const MeshColumn& column : table->columns)
            for (uint32_t component = 0; component < column.words; ++component)
                file += ',' + csvHeading(side, column, component);
    for (size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        if (mesh.vertices[vertex].isRestart)
            continue;
        file += fmt::format("\n{},{}", vertex, mesh.vertices[vertex].index);
        for (const auto& [side, table] : sidesOf(mesh))
            for (const MeshColumn& column : table->columns)
                file += fmt::format(",{}", fmt::join(spellComponents(*table, vertex, column), ","));
    }
    return file + '\n';
}

std::string objOfMesh(const DrawMesh& mesh) {
    std::string file;
    for (const DrawVertex& vertex : mesh.vertices)
        file +=
            fmt::format("v {}\n", fmt::join(projectedPosition(vertex).value_or(std::array<float, 3>{}), " "));
    const auto hasPosition = [&](uint32_t vertex) {
        return projectedPosition(mesh.vertices[vertex]).has_value();
    };
    for (const MeshPrimitive& primitive : mesh.primitives) {
        if (!std::ranges::all_of(verticesOf(mesh, primitive), hasPosition))
            continue;
        file += "plf"[mesh.primitiveVertices - 1];
        for (const uint32_t vertex : verticesOf(mesh, primitive))
            file += fmt::format(" {}", vertex + 1);
        file += '\n';
    }
    return file;
}

} // namespace reticle
