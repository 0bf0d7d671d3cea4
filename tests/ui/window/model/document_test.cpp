#include "tests/support/scratch.h"
#include "ui/window/model/document.h"

#include <gtest/gtest.h>

namespace reticle::window {
namespace {

using namespace std::string_literals;

class DocumentOnDisk : public testing::Test {
protected:
    Document open(std::string_view bytes) { return Document({"a.frag", write(bytes)}); }
    std::string write(std::string_view bytes) { return scratch.write("a.frag", bytes); }

    std::string onDisk() {
        const Bytes bytes = readFile(scratch.path("a.frag"));
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    Scratch scratch;
};

TEST(EmbeddedDocument, KeepsWhatIsTypedAndIsCleanAgainOnceItIsUndone) {
    Document document({"a.decompiled.frag", "", "a\n"}, true);
    document.editor.paste("b");
    document.takeEdit();
    document.identifyAs({"a.decompiled.frag", "", "ba\n"});
    EXPECT_TRUE(document.modified());
    EXPECT_FALSE(document.save());

    document.editor.replaceAll("a\n");
    document.takeEdit();
    document.identifyAs({"a.decompiled.frag", "", "ba\n"}); // The answer to the earlier text comes late.
    EXPECT_EQ(document.editor.text(), "a\n");
    EXPECT_FALSE(document.modified());
}

TEST_F(DocumentOnDisk, SavesInTheEncodingAndLineEndsThatItHad) {
    Document document = open("\xFF\xFE"
                             "a\0\r\0\n\0"s);
    EXPECT_EQ(document.editor.text(), "a\n");
    document.editor.paste("é\n");
    EXPECT_TRUE(document.save());
    EXPECT_EQ(onDisk(), "\xFF\xFE\xE9\0\r\0\n\0a\0\r\0\n\0"s);
    EXPECT_FALSE(document.modified());
}

TEST_F(DocumentOnDisk, FollowsTheFileWhileItHasNoEdits) {
    Document document = open("old");
    write("new");
    document.reread();
    EXPECT_EQ(document.editor.text(), "new");
    EXPECT_FALSE(document.modified());
}

TEST_F(DocumentOnDisk, SavingNeverOverwritesAChangeThatItHasNotSeen) {
    Document document = open("");
    document.editor.paste("mine");
    write("theirs");
    EXPECT_FALSE(document.save());
    EXPECT_TRUE(document.conflicted());
    EXPECT_EQ(onDisk(), "theirs");
    EXPECT_EQ(document.editor.text(), "mine");

    document.overwrite();
    EXPECT_EQ(onDisk(), "mine");
    EXPECT_FALSE(document.modified());
}

TEST_F(DocumentOnDisk, UndoBringsBackEditsThatWereGivenUp) {
    Document document = open("");
    document.editor.paste("mine");
    write("theirs");
    document.reread();
    document.takeTheirs();
    EXPECT_EQ(document.editor.text(), "theirs");
    document.editor.undo();
    EXPECT_EQ(document.editor.text(), "mine");
    EXPECT_TRUE(document.modified());
}

TEST_F(DocumentOnDisk, ADeletedFileCountsAsUnsavedAndCanBeSavedAgain) {
    Document document = open("only copy");
    std::filesystem::remove(document.path());
    document.reread();
    EXPECT_TRUE(document.modified());
    EXPECT_TRUE(document.save());
    EXPECT_EQ(onDisk(), "only copy");
}

TEST_F(DocumentOnDisk, AFailedSaveSaysWhyAndKeepsTheText) {
    Document document({"a.frag", scratch.write("gone/a.frag", "")});
    document.editor.paste("mine");
    std::filesystem::remove_all(scratch.path("gone"));
    EXPECT_FALSE(document.save());
    EXPECT_NE(document.saveError().find("No such file"), std::string::npos);
    EXPECT_EQ(document.editor.text(), "mine");
}

} // namespace
} // namespace reticle::window
