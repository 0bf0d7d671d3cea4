#include "ui/window/frame_model/graph_layout.h"
#include "ui/window/frame_model/image_shading.h"
#include "ui/window/frame_model/mesh_shape.h"

#include <gmock/gmock.h>

#include <cmath>

namespace reticle::window {
namespace {

using testing::ElementsAre;

std::vector<int> shadedCodes(const Picture& picture, const Shading& shading) {
    std::vector<int> codes;
    for (const std::byte code : shade(picture, shading))
        codes.push_back(std::to_integer<int>(code));
    return codes;
}

TEST(ImageShading, FitsTheFiniteValuesAndMarksTheOthers) {
    const Picture picture{4, 1, VK_FORMAT_R32_SFLOAT, Blob::copyOf(std::array{2.0F, 6.0F, NAN, INFINITY})};
    const PictureRange range = rangeOf(picture);
    EXPECT_EQ(range.nanPixels, 1U);
    EXPECT_EQ(range.infinitePixels, 1U);
    Shading shading = usualShading(picture, range);
    fitRange(shading, range);
    EXPECT_THAT(shadedCodes(picture, shading),
                ElementsAre(0, 0, 0, 255, 255, 255, 255, 255, 255, 0, 255, 255, 0, 255, 255, 255));
}

TEST(ImageShading, ShowsAnSrgbImageAsItIsStored) {
    const Picture picture{1, 1, VK_FORMAT_R8G8B8A8_SRGB,
                          Blob::copyOf(std::array<uint8_t, 4>{10, 128, 200, 7})};
    EXPECT_THAT(shadedCodes(picture, usualShading(picture, rangeOf(picture))),
                ElementsAre(10, 128, 200, 255));
}

TEST(GraphLayout, PutsAPassRightOfAllThatItWaitsFor) {
    const GraphLayout layout =
        layOut({.passes = {{"a"}, {"b"}, {"c"}, {"d"}}, .edges = {{1, 3, "y"}, {0, 1, "x"}, {0, 3, "x"}}});
    EXPECT_THAT(layout.columnOf, ElementsAre(0, 1, 0, 2));
    EXPECT_THAT(layout.laneOf, ElementsAre(std::nullopt, std::nullopt, 0));
    EXPECT_THAT(describeWaits(layout.graph, 1),
                ElementsAre("Waits for a (to read x).", "Awaited by d (to read y)."));
}

TEST(MeshStudy, CountsEachFlawAndPaintsTheWorst) {
    DrawMesh mesh{.vertices = std::vector<DrawVertex>(5, {.position = {0, 0, 0, 1}})};
    mesh.vertices[4].position[0] = NAN;
    mesh.primitives = {{.vertices = {0, 1, 2}}, {.vertices = {2, 3, 4}, .isNan = true, .isOffScreen = true}};
    const MeshStudy result = study(mesh, 1);
    EXPECT_THAT(result.primitives, ElementsAre(0, 1, 0, 1));
    EXPECT_THAT(result.worstAt, ElementsAre(Flaw::None, Flaw::None, Flaw::Nan, Flaw::Nan, Flaw::Nan));
    EXPECT_FALSE(result.before);
    EXPECT_FALSE(isPlaced(result.after.points[4]));
    EXPECT_TRUE(std::isfinite(result.after.radius));
}

} // namespace
} // namespace reticle::window
