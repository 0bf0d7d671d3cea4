// Values that shader debuggers are known to get wrong, as a user sees them.
#include "debugger/comparison.h"
#include "tests/debugger/stepping/stepped_shader.h"

#include <cmath>
#include <numeric>

namespace reticle {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class ShownValues : public SteppedShader {
protected:
    template <class T>
    void fillBuffer(const std::string& binding, const std::vector<T>& values) {
        const std::string_view bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
        options.source.buffers.push_back({binding, scratch.write(binding + ".raw", std::string(bytes))});
    }
};

TEST_F(ShownValues, ArraysOfNonSquareMatricesFollowEveryLayout) {
    std::vector<float> words(40);
    std::iota(words.begin(), words.end(), 0.0F);
    fillBuffer("0", words);
    struct Layout {
        std::string qualifiers;
        int first;  // The word at which m[1] starts,
        int column; // and the distances in words between its columns
        int row;    // and between its rows.
    };
    for (const Layout& layout : std::vector<Layout>{{"std140, column_major", 12, 4, 1},
                                                    {"std140, row_major", 16, 1, 4},
                                                    {"std430, column_major", 12, 4, 1},
                                                    {"std430, row_major", 8, 1, 2},
                                                    {"scalar, column_major", 7, 3, 1},
                                                    {"scalar, row_major", 7, 1, 2}}) {
        SCOPED_TRACE(layout.qualifiers);
        debugThread("#extension GL_EXT_scalar_block_layout : require\nlayout(binding = 0, " +
                    layout.qualifiers + R"() buffer B {
            float before; mat2x3 m[2]; };
            void main() {
                vec3 product = m[1] * vec2(1, 100);
                return;
            })");
        go(Step);
        const auto at = [&](int column, int row) {
            return layout.first + column * layout.column + row * layout.row;
        };
        const auto sum = [&](int row) { return at(0, row) + 100 * at(1, row); };
        EXPECT_EQ(print("m[1]"), fmt::format("(({}, {}, {}), ({}, {}, {}))", at(0, 0), at(0, 1), at(0, 2),
                                             at(1, 0), at(1, 1), at(1, 2)));
        EXPECT_EQ(print("product"), fmt::format("({}, {}, {})", sum(0), sum(1), sum(2)));
    }
}

TEST_F(ShownValues, ABoolInABlockShowsAsABool) {
    fillBuffer("0", std::vector<uint32_t>{5, 5, 0, 1, 1, 0});
    debugThread(R"(struct Light { bool lit[2]; };
        layout(binding = 0, std430) buffer B { bool on; uint count; bvec2 pair; Light light; };
        layout(push_constant) uniform Push { bool first, second; } push;
        void main() { count = uint(on && push.second); })");
    EXPECT_EQ(session->evaluate("on").type, "bool");
    EXPECT_EQ(print("on"), "true");
    EXPECT_EQ(print("count"), "5");
    EXPECT_EQ(print("pair"), "(false, true)");
    EXPECT_EQ(print("push.second"), "false");
    EXPECT_EQ(print("light.lit[0] && !light.lit[1] && on == pair.y ? 7 : 8"), "7");
}

TEST_F(ShownValues, ADemotedNeighbourStillGivesItsDerivativeAndWritesNothing) {
    const std::string code = R"(#version 450
        #extension GL_EXT_demote_to_helper_invocation : require
        layout(binding = 0) buffer B { uint writes; };
        layout(location = 0) out vec4 color;
        void main() {
            if (int(gl_FragCoord.x) % 2 == 1) demote;
            float square = gl_FragCoord.x * gl_FragCoord.x;
            float slope = dFdx(square);
            atomicAdd(writes, 1u);
            color = vec4(slope);
        })";
    debugPixel("shader.frag", code, 2, 4);
    continueTo("color = ");
    EXPECT_EQ(print("slope"), "6"); // 3.5 squared less 2.5 squared.
    EXPECT_EQ(session->render({.backend = Backend::Emulator, .resource = "B"}).bytes.as<uint32_t>()[0],
              8 * 8 / 2);
}

TEST_F(ShownValues, SharedMemoryHoldsWhatAnotherThreadWroteAndNothingElse) {
    debugThread(R"(layout(local_size_x = 128) in;
        shared uint cells[130];
        void main() {
            cells[gl_LocalInvocationIndex] = 1000u + gl_LocalInvocationIndex;
            barrier();
            uint theirs = cells[127], nobodys = cells[129];
            return;
        })",
                3);
    EXPECT_EQ(session->evaluate("cells[127]").state, Value::State::Uninitialized);
    continueTo("return");
    EXPECT_EQ(print("theirs"), "1127");
    EXPECT_EQ(print("cells[64]"), "1064");
    EXPECT_EQ(session->evaluate("cells[129]").state, Value::State::Uninitialized);
    EXPECT_EQ(session->evaluate("nobodys").state, Value::State::Uninitialized);
}

TEST_F(ShownValues, TheSpecializedWorkgroupSizeRunsAndShows) {
    options.source.values = {{"3", "24"}};
    debugThread(R"(layout(local_size_x = 2, local_size_y = 2, local_size_x_id = 3) in;
        layout(binding = 0) buffer B { uint threads, width; };
        void main() { atomicAdd(threads, 1u); width = gl_WorkGroupSize.x; })",
                23);
    EXPECT_EQ(print("gl_WorkGroupSize"), "(24, 2, 1)");
    go(Continue);
    EXPECT_EQ(print("uvec2(threads, width)"), "(48, 24)");
}

TEST_F(ShownValues, AReductionInABranchOfAPartlyFilledSubgroupCountsOnlyActiveLanes) {
    options.subgroupSize = 16;
    debugThread(R"(#extension GL_KHR_shader_subgroup_arithmetic : require
        #extension GL_KHR_shader_subgroup_ballot : require
        layout(local_size_x = 21) in;
        void main() {
            if (gl_LocalInvocationIndex % 2u == 0u) {
                uint sum = subgroupAdd(gl_LocalInvocationIndex), lanes = subgroupBallot(true).x;
                return;
            }
        })",
                18);
    continueTo("return");
    EXPECT_EQ(print("uvec2(sum, lanes)"), fmt::format("({}, {})", 16 + 18 + 20, 0b10101));
}

TEST_F(ShownValues, SineOfALargeArgumentIsRightAndAComparisonExplainsIt) {
    debugThread(R"(layout(local_size_x = 64) in;
        layout(binding = 0) buffer B { float noise[]; };
        void main() {
            float small = cos(float(gl_LocalInvocationIndex) / 64.0);
            float wave = sin(float(gl_LocalInvocationIndex) * 1048576.0 * 1024.0);
            noise[gl_LocalInvocationIndex] = fract(wave * 43758.5453 + small);
        })",
                63);
    continueTo("noise[gl");
    EXPECT_NEAR(std::get<float>(session->evaluate("wave").scalar), std::sin(63 * 0x1p30), 1e-7);
    const Comparison comparison = session->compare({.tolerance = 0});
    ASSERT_NE(comparison.different, 0);
    EXPECT_THAT(
        comparison.notices,
        Contains(HasSubstr(
            "shader.comp:6: a GPU may differ here: sin, cos or tan of a large argument, up to 6.76457e+10")));
    EXPECT_THAT(comparison.notices, testing::Not(Contains(HasSubstr("shader.comp:5"))));
}

TEST_F(ShownValues, DerivativesInAWorkgroupFollowItsQuads) {
    debugThread(R"(#extension GL_NV_compute_shader_derivatives : require
        layout(local_size_x = 4, local_size_y = 4) in;
        layout(derivative_group_quadsNV) in;
        void main() {
            float square = pow(float(gl_LocalInvocationIndex), 2.0);
            vec2 slopes = vec2(dFdxFine(square), dFdyFine(square));
            return;
        })",
                2);
    continueTo("return");
    EXPECT_EQ(print("slopes"), "(5, 32)"); // 9 - 4 and 36 - 4.
}

} // namespace
} // namespace reticle
