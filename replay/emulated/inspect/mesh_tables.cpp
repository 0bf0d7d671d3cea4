#include "replay/emulated/inspect/mesh_tables.h"

#include <fmt/format.h>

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

// A variable that spans several locations has a column for each, as "weights[0]" and "weights[1]".
void numberRepeatedNames(std::vector<MeshColumn>& columns) {
    std::map<std::string, std::vector<MeshColumn*>> byName;
    for (MeshColumn& column : columns)
        byName[column.name].push_back(&column);
    for (const auto& [name, alike] : byName)
        for (size_t index = 0; alike.size() > 1 && index < alike.size(); ++index)
            alike[index]->name = fmt::format("{}[{}]", name, index);
}

// Points on the screen are in line, or the same, when their (x, y, w) are linearly dependent.
bool isDegenerate(const Primitive& primitive, const VertexLayout& layout) {
    using Vector = std::array<double, 3>;
    const auto homogeneous = [&](size_t corner) {
        const std::array<float, 4> position = positionOf(primitive.vertices[corner], layout);
        return Vector{position[0], position[1], position[3]};
    };
    const auto [a, b, c] = std::array{homogeneous(0), homogeneous(1), homogeneous(2)};
    const Vector normal{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    if (primitive.corners < 3)
        return primitive.corners == 2 && normal == Vector{};
    return a == c || b == c || normal[0] * c[0] + normal[1] * c[1] + normal[2] * c[2] == 0;
}

} // namespace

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
    numberRepeatedNames(table.columns);
    return table;
}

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

std::array<float, 4> positionOf(VertexWords vertex, const VertexLayout& layout) {
    std::array<float, 4> position{};
    for (size_t axis = 0; axis < 4; ++axis)
        position[axis] = floatAt(vertex, layout.position[axis]);
    return position;
}

MeshPrimitive flawsOf(const Primitive& primitive, const VertexLayout& layout, Clipper& clipper) {
    if (!hasFinitePositions(primitive, layout))
        return {.isNan = true};
    return {.isDegenerate = isDegenerate(primitive, layout), .isOffScreen = clipper.clip(primitive).empty()};
}

} // namespace reticle::emulated
