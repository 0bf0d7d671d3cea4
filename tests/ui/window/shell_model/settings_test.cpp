#include "base/text.h"
#include "tests/support/scratch.h"
#include "ui/window/shell_model/folders.h"
#include "ui/window/shell_model/fuzzy.h"
#include "ui/window/shell_model/settings.h"

#include <gmock/gmock.h>

namespace reticle::window {
namespace {

using testing::ElementsAre;

TEST(Settings, ReadsVersionOne) {
    const WindowSettings expected{.isLight = true,
                                  .zoom = 1.25,
                                  .size = {{1400, 800}},
                                  .shares = {{"columns", 0.5F}},
                                  .tabs = {{"values", "Inputs"}},
                                  .recent = {"/shaders/b.frag", "/shaders/a.glsl"}};
    EXPECT_EQ(SettingsFile("tests/ui/window/shell_model/window-1.json").values(), expected);
}

TEST(Settings, AreWrittenOnlyOnceChangedAndComeBack) {
    const Scratch scratch;
    SettingsFile file(scratch.path("new/window.json"));
    file.save();
    EXPECT_FALSE(std::filesystem::exists(scratch.path("new")));
    file.values() = {.isLight = true, .zoom = 1.1F, .size = {{900, 600}}, .shares = {{"left", 0.3F}}};
    file.values().noteOpened("/a \"b\"/é.frag");
    file.save();
    EXPECT_EQ(SettingsFile(scratch.path("new/window.json")).values(), file.values());
}

TEST(Settings, WhatMakesNoSenseHasItsDefault) {
    const Scratch scratch;
    for (const char* text : {"", "{\"version\": 1, \"the", "[1]", "\xff\xfe",
                             R"({"version": "x", "theme": 3, "zoom": 1e9, "width": -1, "height": 700,
                                 "splitters": {"left": 7, "right": null}, "tabs": 5, "recent": [1, {}]})"}) {
        SettingsFile file(scratch.write("window.json", text));
        EXPECT_EQ(file.values(), WindowSettings()) << text;
        file.values().isLight = true;
        file.save();
        EXPECT_TRUE(SettingsFile(scratch.path("window.json")).values().isLight) << text;
    }
}

TEST(Settings, AFileOfALaterVersionIsLeftAlone) {
    const Scratch scratch;
    const std::string text = R"({"version": 2, "theme": "light"})";
    SettingsFile file(scratch.write("window.json", text));
    EXPECT_FALSE(file.values().isLight);
    file.values().zoom = 2;
    file.save();
    EXPECT_EQ(readText(scratch.path("window.json")).text, text);
}

TEST(Settings, AFolderThatCannotBeMadeIsHarmless) {
    const Scratch scratch;
    SettingsFile file(scratch.write("file", "") + "/window.json");
    file.values().noteOpened("/a");
    file.save();
    file.values().noteOpened("/b");
    file.save();
    EXPECT_THAT(file.values().recent, ElementsAre("/b", "/a"));
}

TEST(Settings, TwoWindowsShareTheirRecentFiles) {
    const Scratch scratch;
    SettingsFile one(scratch.path("window.json"));
    SettingsFile other(scratch.path("window.json"));
    one.values().noteOpened("/a");
    one.save();
    other.values().noteOpened("/x/../b");
    other.save();
    one.values().isLight = true;
    one.save();
    EXPECT_THAT(SettingsFile(scratch.path("window.json")).values().recent, ElementsAre("/b", "/a"));
}

TEST(FuzzyNames, WholeWordsComeBeforeScatteredLetters) {
    EXPECT_LT(fuzzyRank("save", "Save").value(), fuzzyRank("save", "Save Trace…").value());
    EXPECT_LT(fuzzyRank("over", "Step Over").value(), fuzzyRank("over", "Recover").value());
    EXPECT_LT(fuzzyRank("so", "Step Over").value(), fuzzyRank("so", "Stop Debugging").value());
    EXPECT_FALSE(fuzzyRank("revo", "Step Over"));
}

TEST(Samples, AProjectIsOneSampleAndHasItsFirstSentence) {
    const Scratch scratch;
    scratch.write("a.comp", "#version 450\n// Adds up\n// numbers. Try it.\nvoid main() {}\n");
    scratch.write("room/room.toml", "# A room.\n");
    scratch.write("room/wall.frag", "");
    scratch.write("notes.txt", "");
    scratch.write("bugs/nan.glsl", "");
    std::vector<std::string> listed;
    for (const SampleFile& sample : samplesIn(scratch.folder()))
        listed.push_back(sample.path.substr(scratch.folder().size()) + ": " + sample.summary);
    EXPECT_THAT(listed,
                ElementsAre("/room/room.toml: A room", "/a.comp: Adds up numbers", "/bugs/nan.glsl: "));
}

} // namespace
} // namespace reticle::window
