// What the emulator can tell about the inside of one draw, as plain data.
#pragma once

#include "base/texel/format.h"
#include "interpreter/program/interface.h"

#include <span>

namespace reticle {

enum class FragmentOutcome : uint8_t { Passed, Depth, Stencil, Discard, Culled, Scissor };

// An invocation of a tessellation or geometry shader, as InvocationPick numbers it.
struct StageInvocation {
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_GEOMETRY_BIT;
    uint32_t primitive = 0;
    uint32_t number = 0;
};

// What one primitive did at one pixel. A primitive that is shaded per sample has one for each sample.
struct PixelFragment {
    uint32_t instance = 0;               // From 0, as VertexPick counts.
    uint32_t primitive = 0;              // The draw's own primitive or patch, as gl_PrimitiveID counts.
    std::vector<uint32_t> vertices;      // Their places in the draw.
    std::vector<StageInvocation> makers; // Those that made its vertices, if the vertex shader did not.
    uint64_t fingerprint = 0;            // Tells apart the primitives of one draw.
    bool frontFacing = true;
    uint32_t layer = 0;
    uint32_t coverage = 1; // The samples that it covers.
    // Passed if any sample did. Sample masks and alpha to coverage count as Discard, depth bounds as Depth.
    FragmentOutcome outcome = FragmentOutcome::Passed;
    float depth = 0; // The shader's, if it writes one.
    // These are by colour attachment. An output is absent where the shader has none or did not finish.
    std::vector<std::optional<Texel>> outputs;
    // Texels are those of the first sample that passed, or else of the first that is covered.
    std::vector<std::optional<Texel>> colorsAfter;
    std::optional<Texel> depthStencilAfter;
};

// One variable of a vertex shader's interface, or one location of a variable that has several.
struct MeshColumn {
    std::string name;
    std::optional<spv::BuiltIn> builtIn;
    uint32_t location = 0;
    NumericKind kind = NumericKind::Sfloat; // Sfloat, Sint or Uint.
    uint32_t firstWord = 0;
    uint32_t words = 0;
};

// It has a row for each vertex of the mesh.
struct MeshTable {
    std::vector<MeshColumn> columns;
    uint32_t wordsPerRow = 0;
    std::vector<uint32_t> words;

    std::span<const uint32_t> at(size_t vertex, const MeshColumn& column) const {
        return std::span(words).subspan(vertex * wordsPerRow + column.firstWord, column.words);
    }
};

struct DrawVertex {
    uint32_t index = 0;     // As gl_VertexIndex, or its number in its patch or among those emitted with it.
    bool isRestart = false; // Or its draw lacks the instance. Its rows are zero.
    std::array<float, 4> position{}; // In clip space.
};

struct MeshPrimitive {
    std::array<uint32_t, 3> vertices{}; // Places in the draw. The last is repeated in a line or a point.
    bool isDegenerate = false;          // It has no area, or a line has no length.
    bool isNan = false;                 // A position is NaN or infinite.
    bool isOffScreen = false;           // Clipping leaves nothing of it.
};

// One instance of a draw. The draws of an indirect command follow one another.
struct DrawMesh {
    uint32_t instances = 0;           // How many the draw has.
    uint32_t primitiveVertices = 3;   // 1 for points and 2 for lines.
    std::vector<DrawVertex> vertices; // By place in the draw.
    MeshTable inputs;
    MeshTable outputs;
    std::vector<MeshPrimitive> primitives;
    // The shader that the vertices leave. After any but the vertex shader they are listed as they are made,
    // and their inputs say by which invocation. Only the last stage's primitives are marked with flaws.
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_VERTEX_BIT;
};

} // namespace reticle
