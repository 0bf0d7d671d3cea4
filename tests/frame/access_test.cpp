#include "frame/access.h"
#include "tests/frame/sample_frame.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

std::vector<std::string> rolesAt(size_t command) {
    const Frame frame = sample::frame();
    std::vector<std::string> roles;
    for (const Access& access : accessesOf(frame, command))
        roles.push_back(access.role + " " + frame[access.resource].label + (access.reads ? " r" : " ") +
                        (access.writes ? "w" : ""));
    return roles;
}

TEST(Access, APassWritesWhatItClearsAndResolves) {
    EXPECT_THAT(rolesAt(sample::passAt), testing::ElementsAre("color0 samples w", "depth depth rw"));
    EXPECT_THAT(rolesAt(sample::endPassAt), testing::ElementsAre("color0 samples r", "resolve0 picture w"));
}

TEST(Access, ADrawUsesItsPassesAttachments) {
    EXPECT_THAT(rolesAt(sample::drawAt),
                testing::ElementsAre("color0 samples rw", "depth depth r", "vertex0 données r",
                                     "indices données r", "albedo picture r"));
}

TEST(Access, StorageMayBeWritten) {
    EXPECT_THAT(
        rolesAt(sample::dispatchAt),
        testing::ElementsAre("arguments données r", "binding0.3[0] données rw", "binding0.3[1] twin rw"));
    EXPECT_THAT(writtenResources(sample::frame(), sample::endPassAt),
                testing::ElementsAre(false, true, false, true, false));
}

TEST(Access, APassEnclosesItsOwnEnds) {
    const Frame frame = sample::frame();
    EXPECT_EQ(enclosingPass(frame, sample::passAt - 1), std::nullopt);
    EXPECT_EQ(enclosingPass(frame, sample::passAt), sample::passAt);
    EXPECT_EQ(enclosingPass(frame, sample::endPassAt), sample::passAt);
    EXPECT_EQ(enclosingPass(frame, sample::endPassAt + 1), std::nullopt);
}

} // namespace
} // namespace reticle
