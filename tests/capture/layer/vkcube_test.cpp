// A program that presents, and that nobody here wrote.
#include "base/process.h"
#include "base/text.h"
#include "tests/capture/layer/captured_program.h"

namespace reticle::vulkan_test {
namespace {

TEST(Vkcube, EachFrameReplaysToThePictureThatWasPresented) {
    const Scratch scratch;
    // The same lavapipe as the replay takes.
    const std::string drivers = *EXTRA_DRIVERS != 0 ? EXTRA_DRIVERS : "/usr/share/vulkan/icd.d";
    const std::string script =
        scratch.write("run.sh", R"(cd "$1" && VK_ICD_FILENAMES=$(echo "$2"/lvp_icd*.json) \
        xvfb-run -a "$3" capture -o cube.rtrace --frame 2 --count 5 -- vkcube --c 12 --validate >log 2>&1)");
    ChildProcess child({"sh", script, scratch.folder(), drivers, programFolder() + "/reticle"}, {});
    while (!child.awaitEnd().hasEnded())
        continue;
    const std::string log = readText(scratch.path("log")).text;
    ASSERT_EQ(child.state().number, 0) << log;
    EXPECT_THAT(log, testing::Not(HasSubstr("VALIDATION")));

    const Frame frame = loadTrace(scratch.path("cube.rtrace"));
    EXPECT_THAT(frame.capture.value().unsupported, IsEmpty());
    std::vector<std::vector<uint32_t>> pictures;
    for (size_t i = 0; i < frame.commands.size(); ++i) {
        const auto* present = std::get_if<Present>(&frame.commands[i].action);
        if (present == nullptr)
            continue;
        Progress progress;
        const Blob replayed =
            sharedGpu().run(frame, {i, {present->image}}, progress).contents.at(present->image);
        EXPECT_TRUE(std::ranges::equal(replayed.bytes(), present->shown.bytes())) << "at command " << i;
        const std::vector<uint32_t> picture(replayed.as<uint32_t>().begin(), replayed.as<uint32_t>().end());
        EXPECT_EQ(std::ranges::count(pictures, picture), 0) << "the cube should have turned";
        pictures.push_back(picture);
    }
    EXPECT_EQ(pictures.size(), 5U);

    // Its one texture read costs more than all its arithmetic.
    ChildProcess profile({"sh", "-c", R"("$1" profile "$2" --runs 1 --limit 1 >"$3" 2>&1)", "sh",
                          programFolder() + "/reticle", scratch.path("cube.rtrace"), scratch.path("profile")},
                         {});
    while (!profile.awaitEnd().hasEnded())
        continue;
    EXPECT_THAT(
        readText(scratch.path("profile")).text,
        testing::ContainsRegex(
            "= texture\\(.*longest pass is commands/cb[0-4]/.*re0.*, and its hottest line is .*frag"));
}

} // namespace
} // namespace reticle::vulkan_test
