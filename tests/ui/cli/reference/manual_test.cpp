#include "base/text.h"
#include "tests/ui/cli/real_program.h"
#include "ui/cli/commands/command.h"
#include "ui/cli/output/prose.h"
#include "ui/cli/reference/manual.h"
#include "ui/cli/reference/usage.h"

#include <regex>

namespace reticle {
namespace {

using testing::HasSubstr;

class ManualPage : public RealProgram {
protected:
    // As man shows it, with no line broken.
    std::string shown(const std::string& page) const {
        const Finished run = bash("LC_ALL=C.UTF-8 MANWIDTH=2000 man --warnings=w " + page);
        EXPECT_EQ(run.err, "");
        return run.out;
    }

    // Runs each "$ " line, and looks for the lines below it in its output.
    void follow(std::string_view transcript) {
        std::string output;
        size_t at = 0;
        for (const std::string_view raw : piecesOf(transcript, "\n")) {
            const std::string line =
                std::regex_replace(std::string(trimmed(raw)), std::regex("\\b412\\b"), id_);
            if (line.starts_with("$ ")) {
                const Finished run = bash(line.substr(2));
                EXPECT_EQ(run.status, 0) << line << "\n" << run.err;
                output = squeezed(run.out);
                at = 0;
                ++calls;
                if (std::smatch found;
                    std::regex_search(output, found, std::regex("^Session ([0-9]+) created")))
                    id_ = found[1];
                continue;
            }
            for (const std::string_view piece : piecesOf(line, "...")) {
                at = output.find(squeezed(trimmed(piece)), at);
                ASSERT_NE(at, std::string::npos) << "no '" << line << "' in:\n" << output;
            }
        }
    }

    int calls = 0;

private:
    static std::string squeezed(std::string_view text) {
        return std::regex_replace(std::string(text), std::regex(" +"), " ");
    }

    std::string id_ = "412";
};

TEST_F(ManualPage, ManFindsItAndShowsEveryProgramOptionAndCommand) {
    const std::string page = shown("reticle");
    for (const CliProgram& program : cliPrograms()) {
        EXPECT_THAT(page, HasSubstr(program.synopsis()));
        for (const CliOption& option : program.allOptions())
            EXPECT_THAT(page, HasSubstr(usageOf(option)));
    }
    for (const CommandTopic& topic : commandTopics())
        for (const DebugCommand& command : topic.commands)
            EXPECT_THAT(page, HasSubstr(usageOf(command)));
}

TEST_F(ManualPage, TextThatLooksLikeRoffStaysText) {
    const std::string awkward = R"(.SH \fB "a" 'b' --c ^~ \")";
    scratch.write("page.1", roffOf({{.title = "Name",
                                     .prose = awkward + "\n\n'br\n\n  " + awkward + " again",
                                     .terms = {{awkward + " term", "`code`.SH"}}}}));
    const std::string page = shown("-l page.1");
    for (const std::string& text :
         {awkward + "\n", awkward + " again", awkward + " term", std::string("'br"), std::string("code.SH")})
        EXPECT_THAT(page, HasSubstr(text));
}

TEST_F(ManualPage, ItsInvestigationsGoAsItSays) {
    writePlantedTrace();
    for (const ManualSection& section : investigationSections())
        for (const std::string_view paragraph : piecesOf(section.prose, "\n\n"))
            if (paragraph.starts_with(' '))
                follow(paragraph);
    EXPECT_GT(calls, 10);
    EXPECT_EQ(reticle({"--terminate", "all"}).out, "No sessions.\n");
}

TEST_F(ManualPage, ThePagesInDocsAreCurrent) {
    EXPECT_TRUE(readText("docs/commands.md").text == reticle({"manual", "--format", "markdown"}).out)
        << "run scripts/reference";
    EXPECT_TRUE(readText("docs/schema.json").text == reticle({"schema"}).out) << "run scripts/reference";
}

} // namespace
} // namespace reticle
