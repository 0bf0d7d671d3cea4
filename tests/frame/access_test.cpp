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

TEST(Access, LongPassesAreToldApartInAnyOrderAndAfterAChange) {
    Frame frame;
    for (int pass = 0; pass < 2; ++pass) {
        frame.commands.push_back({BeginPass{}});
        frame.commands.insert(frame.commands.end(), 97, {Draw{}});
        frame.commands.insert(frame.commands.end(), {{EndPass{}}, {Barrier{}}});
    }
    for (size_t visit = 0; visit < 200; ++visit) {
        const size_t command = visit * 77 % 200;
        EXPECT_EQ(enclosingPass(frame, command),
                  command % 100 == 99 ? std::nullopt : std::optional(command / 100 * 100));
    }
    EXPECT_EQ(enclosingPass(frame, 90), 0);
    Frame copy = frame;
    copy.commands[49] = {EndPass{}};
    copy.commands[50] = {BeginPass{}};
    EXPECT_EQ(enclosingPass(copy, 90), 50);
    frame.commands.insert(frame.commands.begin() + 10, {{EndPass{}}, {BeginPass{}}});
    EXPECT_EQ(enclosingPass(frame, 90), 11);
}

} // namespace
} // namespace reticle
