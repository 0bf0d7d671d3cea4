#include "frame/trace/manifest.h"
#include "frame/trace/trace_file.h"
#include "tests/frame/sample_frame.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// With each blob's bytes folded into its number.
std::string everythingIn(const Frame& frame) {
    return writeManifest(frame, [](const Blob& blob) {
        return std::hash<std::string_view>()({blob.as<char>().data(), blob.size()});
    });
}

Frame parsed(std::string_view json) {
    return readManifest(json, [](uint64_t) { return Blob(); });
}

TEST(Trace, ReopensAsItWasSaved) {
    const Scratch scratch;
    saveTrace(sample::frame(), scratch.path("a.rtrace"));
    Frame frame = loadTrace(scratch.path("a.rtrace"));
    EXPECT_EQ(everythingIn(frame), everythingIn(sample::frame()));

    EXPECT_EQ(frame[sample::data].label, "données");
    EXPECT_THAT(frame[sample::data].contents.as<int>(), ElementsAre(1, 2, 3));
    EXPECT_EQ(frame.shaders[0].sources[0].text, "void main() {}\n");
    EXPECT_EQ(frame.shaders[0].sources[0].path, "");
    const Pipeline& pipeline = frame.pipelines[0];
    EXPECT_EQ(pipeline.stages[0].specialization.at(7), UINT64_MAX);
    EXPECT_EQ(pipeline.raster.depthBias->constant, 0.1F);
    EXPECT_EQ(pipeline.raster.depthBias->clamp, -INFINITY);
    EXPECT_TRUE(std::isnan(pipeline.raster.depthBias->slope));
    EXPECT_EQ(pipeline.blend.logicOp, VK_LOGIC_OP_CLEAR);
    EXPECT_EQ(sample::first<Draw>(frame).vertexOffset, -2);
    EXPECT_EQ(sample::first<BlitImage>(frame).filter, VK_FILTER_LINEAR);
}

TEST(Trace, OfVersion1StillOpens) {
    EXPECT_EQ(everythingIn(loadTrace("tests/frame/version1.rtrace")), everythingIn(sample::frame()));
}

TEST(Trace, StoresEqualContentsOnce) {
    const Frame frame = loadTrace("tests/frame/version1.rtrace");
    const Scratch scratch;
    saveTrace(sample::frame(), scratch.path("a.rtrace"));
    for (const Frame& loaded : {frame, loadTrace(scratch.path("a.rtrace"))})
        EXPECT_EQ(loaded[sample::data].contents.identity(), loaded[sample::dataTwin].contents.identity());
}

TEST(Trace, CanBeSavedOverTheFileThatItIsStillLoadingFrom) {
    const Scratch scratch;
    const std::string path = scratch.path("a.rtrace");
    saveTrace(sample::frame(), path);
    const Frame unread = loadTrace(path);
    saveTrace(Frame{}, path);
    saveTrace(unread, path);
    EXPECT_EQ(everythingIn(loadTrace(path)), everythingIn(sample::frame()));
}

TEST(Trace, AFailedSaveLeavesTheOldFileAlone) {
    const Scratch scratch;
    const std::string path = scratch.write("a.rtrace", "old");
    Frame frame = sample::frame();
    frame.resources[0].contents = Blob(4, []() -> Bytes { fail("cannot-open", "gone"); });
    EXPECT_EQ(failureOf([&] { saveTrace(frame, path); }), "cannot-open: gone");
    EXPECT_EQ(readFile(path).size(), 3);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.folder()), {}), 1);
}

TEST(Trace, CutAnywhereIsAnError) {
    const Scratch scratch;
    const Bytes whole = readFile("tests/frame/version1.rtrace");
    for (size_t size = 0; size < whole.size(); size += size < 64 ? 1 : 13) {
        writeFile(scratch.path("cut"), std::span(whole).first(size));
        ASSERT_THAT(failureOf([&] { loadTrace(scratch.path("cut")); }), StartsWith("corrupt")) << size;
    }
}

TEST(Trace, AChangedByteNeverGivesAnotherFrame) {
    const Scratch scratch;
    const Bytes whole = readFile("tests/frame/version1.rtrace");
    const std::string expected = everythingIn(sample::frame());
    for (size_t place = 0; place < whole.size(); place += 3) {
        Bytes changed = whole;
        changed[place] ^= std::byte{0x44};
        writeFile(scratch.path("changed"), changed);
        // A few changes leave zstd another way to say the same.
        std::string loaded = expected;
        failureOf([&] { loaded = everythingIn(loadTrace(scratch.path("changed"))); });
        ASSERT_EQ(loaded, expected) << place;
    }
}

TEST(Trace, ReadsABlobOnlyWhenItIsUsed) {
    const Scratch scratch;
    Bytes bytes = readFile("tests/frame/version1.rtrace");
    bytes[26] ^= std::byte{1}; // In the first blob.
    writeFile(scratch.path("a.rtrace"), bytes);
    const Frame frame = loadTrace(scratch.path("a.rtrace"));
    EXPECT_THAT(failureOf([&] { frame[sample::data].contents.bytes(); }),
                HasSubstr("a.rtrace: error: the trace is damaged: a part fails its checksum"));
}

TEST(Trace, OfALaterVersionIsRefusedByName) {
    const Scratch scratch;
    Bytes bytes = readFile("tests/frame/version1.rtrace");
    bytes[8] = std::byte{99};
    writeFile(scratch.path("a.rtrace"), bytes);
    EXPECT_THAT(failureOf([&] { loadTrace(scratch.path("a.rtrace")); }),
                testing::AllOf(StartsWith("unsupported"), HasSubstr("format version 99")));
    EXPECT_THAT(failureOf([] { parsed(R"({"version": 99})"); }), HasSubstr("format version 99"));
}

TEST(Manifest, MissingFieldsTakeDefaultsAndUnknownOnesAreIgnored) {
    Frame frame =
        parsed(R"({"version": 1, "later": [], "commands": [{"action": {"type": "Draw", "count": 6}}]})");
    EXPECT_EQ(sample::first<Draw>(frame).count, 6);
    EXPECT_EQ(sample::first<Draw>(frame).instances, 1);
    EXPECT_FALSE(sample::first<Draw>(frame).pipeline);
}

TEST(Manifest, NamesTheFieldThatIsWrong) {
    EXPECT_EQ(failureOf([] { parsed(R"({"version": 1, "resources": [{}, {"image": {"width": -1}}]})"); }),
              "corrupt: manifest.resources[1].image.width should be a whole number in its range");
    EXPECT_THAT(
        failureOf([] { parsed(R"({"version": 1, "commands": [{"action": {"type": "TraceRays"}}]})"); }),
        StartsWith("unsupported: manifest.commands[0].action is a 'TraceRays'"));
    EXPECT_EQ(failureOf([] { parsed(R"({"version": 1, "capture": {"calls": [null, {"function": 3}]}})"); }),
              "corrupt: manifest.capture.calls[1].function should be text");
    EXPECT_THAT(failureOf([] { parsed(R"({"version": 1, "commands": [)"); }), StartsWith("corrupt"));
    EXPECT_THAT(failureOf([] { parsed(std::string(100000, '[')); }), StartsWith("too-large"));
}

TEST(Manifest, TakesOnlyItsOwnListsForCommandsAndCalls) {
    const Frame frame = parsed(R"({"version": 1, "later": {"commands": [1], "calls": [2]}, "calls": [3],
        "capture": {"commands": [4], "calls": [{"function": "vkCmdDraw", "calls": [5]}]},
        "commands": [{"label": "first", "commands": [6]}, {"label": "second"}]})");
    ASSERT_EQ(frame.commands.size(), 2);
    EXPECT_EQ(frame.commands[1].label, "second");
    ASSERT_EQ(frame.capture->calls.size(), 1);
    EXPECT_EQ(frame.capture->calls[0].function, "vkCmdDraw");
}

} // namespace
} // namespace reticle
