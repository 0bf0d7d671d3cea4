#include "frontend/shadertoy/export_tabs.h"
#include "tests/support/scratch.h"
#include "tests/ui/window/eventually.h"
#include "ui/window/model/documents.h"
#include "ui/window/recovery/recovery.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <regex>

namespace reticle::window {
namespace {

// No test of the window writes in the user's own folder.
class ScratchStateHome : public testing::Environment {
public:
    void SetUp() override { ::setenv("XDG_STATE_HOME", scratch.emplace().folder().c_str(), 1); }
    void TearDown() override { scratch.reset(); }

    std::optional<Scratch> scratch;
};

auto* const stateHome =
    static_cast<ScratchStateHome*>(testing::AddGlobalTestEnvironment(new ScratchStateHome));

class UnsavedText : public testing::Test {
protected:
    ~UnsavedText() override { std::filesystem::remove_all(folder); }

    std::unique_ptr<Documents> open(const std::string& entry = {}) {
        auto documents = std::make_unique<Documents>(path, std::vector<std::string>());
        documents->openSource(entry);
        documents->protect();
        return documents;
    }

    void leaveSample(const std::string& version = "1") {
        std::string sample = readText("tests/ui/window/editing/recovery-1.json").text;
        sample = std::regex_replace(sample, std::regex("FOLDER"),
                                    std::filesystem::canonical(scratch.folder()).string());
        stateHome->scratch->write("reticle/unsaved/1-0.json", sample.replace(sample.find('1'), 1, version));
    }

    // An exception that ends the window leaves the file, as a kill does.
    void crashAfterTyping(const std::string& text) {
        EXPECT_ANY_THROW({
            const auto documents = open();
            documents->current()->editor.paste(text);
            documents->protect();
            throw std::runtime_error("crash");
        });
    }

    size_t keptFiles() const {
        std::error_code missing;
        return std::count_if(std::filesystem::directory_iterator(folder, missing), {},
                             [](const auto& entry) { return entry.path().extension() == ".json"; });
    }

    Scratch scratch;
    std::string path = scratch.write("main.frag", "saved\n");
    std::string folder = stateHome->scratch->path("reticle/unsaved");
};

TEST_F(UnsavedText, ComesBackFromTheFirstVersionOfTheFormat) {
    leaveSample();
    EXPECT_THAT(sourcesWithUnsavedText(), testing::ElementsAre(testing::EndsWith("/main.frag")));
    const auto documents = open();
    Document& document = *documents->current();
    EXPECT_EQ(document.editor.text(), "saved\n// déjà typed\n");
    EXPECT_TRUE(document.restored && document.modified() && !document.conflicted());
    EXPECT_EQ(readText(path).text, "saved\n");

    EXPECT_TRUE(document.save());
    documents->protect();
    EXPECT_TRUE(eventually([&] { return keptFiles() == 0; }));
}

TEST_F(UnsavedText, IsAConflictIfTheFileHasChangedSince) {
    crashAfterTyping("mine ");
    writeFile(path, "theirs\n");
    crashAfterTyping("");
    const auto documents = open();
    EXPECT_EQ(documents->current()->editor.text(), "mine saved\n");
    EXPECT_FALSE(documents->current()->save());
    EXPECT_EQ(readText(path).text, "theirs\n");
}

TEST_F(UnsavedText, OfAWindowThatIsStillOpenIsLeftToIt) {
    auto first = open();
    first->current()->editor.paste("first ");
    first->protect();
    ASSERT_TRUE(eventually([&] { return keptFiles() == 1; }));
    EXPECT_EQ(open()->current()->editor.text(), "saved\n");
    EXPECT_EQ(keptFiles(), 1);
    crashAfterTyping("second ");
    first.reset();
    EXPECT_EQ(open()->current()->editor.text(), "second saved\n");
    EXPECT_EQ(keptFiles(), 0);
}

TEST_F(UnsavedText, InAnUnknownOrDamagedFileIsNotTouched) {
    leaveSample("2");
    stateHome->scratch->write("reticle/unsaved/2-0.json", R"({"version": 1, "source": [)");
    EXPECT_EQ(open()->current()->editor.text(), "saved\n");
    EXPECT_EQ(keptFiles(), 2);
}

TEST_F(UnsavedText, SurvivesUnderAPathThatIsNotUtf8) {
    path = scratch.write("caf\xE9.frag", "saved\n");
    crashAfterTyping("mine ");
    EXPECT_EQ(open()->current()->editor.text(), "mine saved\n");
}

TEST_F(UnsavedText, ThatCannotBeProtectedSaysSo) {
    stateHome->scratch->write("reticle/unsaved", "a file in the folder's place");
    const auto documents = open();
    documents->current()->editor.paste("mine");
    documents->protect();
    EXPECT_TRUE(eventually([&] { return !documents->recoveryError().empty(); }));
}

std::string exportWith(const std::string& common, const std::string& image) {
    return R"([ {"info": {"name": "code"}, "renderpass": [{"type": "image", "code": "other \"code\": \"\\"}]},
  {"info":{"name":"two"},"renderpass":[ {"code" : ")" +
           image + R"(", "type":"image"},{"type":"common","code":")" + common + R"("}]} ])";
}

TEST_F(UnsavedText, InATabIsSavedIntoItsExportAndNothingElseChanges) {
    path = scratch.write("toy.json", exportWith("a", R"(b\r\n)"));
    const auto documents = open("two");
    Document& image = *documents->current();
    image.editor.paste("\"é\"\n");
    EXPECT_EQ(documents->unsavedText().at("Image"), "\"é\"\nb\n");
    writeFile(path, exportWith("theirs", R"(b\r\n)"));
    EXPECT_TRUE(image.save());
    EXPECT_EQ(readText(path).text, exportWith("theirs", R"(\"é\"\r\nb\r\n)"));

    documents->named("Common")->editor.paste("mine");
    EXPECT_FALSE(documents->named("Common")->save());
    EXPECT_TRUE(documents->named("Common")->conflicted());
}

TEST_F(UnsavedText, InATabSurvivesACrash) {
    path = scratch.write("toy.json", exportWith("a", "b"));
    crashAfterTyping("mine ");
    EXPECT_FALSE(open("two")->current()->modified());
    const auto documents = open();
    EXPECT_TRUE(documents->named("Image")->save());
    EXPECT_THAT(shadertoy::readTabs({path, path, readText(path).text}, "").at(0).text,
                testing::StartsWith("mine other"));
}

} // namespace
} // namespace reticle::window
