#include "base/local_socket.h"
#include "tests/ui/cli/keyboard.h"
#include "tests/ui/cli/real_program.h"

#include <fcntl.h>

#include <csignal>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Background : public RealProgram {
protected:
    void TearDown() override { reticle({"--terminate", "all"}); }

    std::string start(Arguments arguments) const {
        arguments.insert(arguments.begin(), {"--json", "-t"});
        return reticle(arguments).lines().at(0).at("result").at("session").dump();
    }

    Finished in(const std::string& id, const std::vector<std::string>& commands) const {
        Arguments arguments{"-s", id, "--json"};
        for (const std::string& command : commands)
            arguments.insert(arguments.end(), {"-c", command});
        return reticle(arguments);
    }

    nlohmann::json listed() const { return reticle({"-l", "--json"}).lines().at(0).at("sessions"); }

    template <class Condition>
    static void await(const Condition& holds) {
        while (!holds())
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }

    // A session, and a caller whose `continue` never ends. Its output goes to the file "stuck".
    std::string startStuckCaller() {
        std::string id = start({"endless.comp", "--thread", "0", "--max-steps", "1000000000000000"});
        const FileDescriptor out(::open(scratch.write("stuck", "").c_str(), O_WRONLY | O_CLOEXEC));
        stuck.emplace(commandLine({"-s", id, "--json", "-c", "next", "-c", "continue", "-c", "seek 0"}),
                      std::map<int, int>{{1, out.get()}});
        await([&] { return !textOf("stuck").empty(); });
        return id;
    }

    int statusOfStuckCaller() {
        await([&] { return stuck->state().hasEnded(); });
        return stuck->state().number;
    }

    std::optional<ChildProcess> stuck;
};

TEST_F(Background, KeepsItsPlaceFromCallToCall) {
    writePlantedTrace();
    const Finished opened = reticle({"-t", "frame.rtrace", "-c", "list"});
    std::smatch found;
    ASSERT_TRUE(std::regex_search(opened.out, found, std::regex("^Session ([0-9]+) created\\.\n")))
        << opened.err;
    EXPECT_THAT(opened.out, HasSubstr("commands"));
    const std::string id = found[1];

    const Finished pipeline = reticle({"-s", id, "-c", "go commands/cb0/re0/draw0", "-c", "info pipeline"});
    EXPECT_EQ(pipeline.status, 0);
    EXPECT_THAT(pipeline.out, HasSubstr("sky.frag"));
    EXPECT_EQ(reticle({"-s", id, "-c", "fetch color0"}).status, 0);
    const Bytes sky = readFile(scratch.path("color0.png"));
    EXPECT_THAT(reticle({"-s", id, "-c", "next", "-c", "fetch color0"}).out, HasSubstr("re0/draw1"));
    EXPECT_NE(readFile(scratch.path("color0.png")), sky);
    const Finished stepped =
        reticle({"-s", id, "-c", "pixel 80 45", "-c", "break 36", "-c", "continue", "-c", "locals"});
    EXPECT_THAT(stepped.out, HasSubstr("Breakpoint 1, main at ball.frag:36"));
    EXPECT_THAT(stepped.out, HasSubstr("vec3 lit = "));
    EXPECT_EQ(in(id, {"seek 0", "continue"}).result()["line"], 36);

    EXPECT_EQ(reticle({"--terminate", id}).status, 0);
    const Finished ended = in(id, {"status"});
    EXPECT_EQ(ended.status, 2);
    EXPECT_EQ(ended.lines().at(0)["error"]["code"], "no-such-session");
    EXPECT_EQ(
        reticle({"--oneshot", "-t", "frame.rtrace", "-c", "go commands/cb0/re0/draw0", "-c", "info pipeline"})
            .out,
        pipeline.out);
    EXPECT_EQ(listed().size(), 0);
}

TEST_F(Background, OptionsOfTheSourceStayAndThoseOfACallerDoNot) {
    const std::string id =
        start({"sum.comp", "--set", "bias=100", "--thread", "2", "--limit", "1", "-c", "continue"});
    EXPECT_EQ(in(id, {"print sums[2]"}).result()["value"], 129);
    EXPECT_EQ(in(id, {"print sums"}).result()["value"].size(), 4);
    EXPECT_EQ(
        reticle({"--limit", "2", "--json", "-c", "print sums", "--session=" + id}).result()["value"].size(),
        2);

    const Finished failed = reticle({"-s", id, "-c", "print nope", "-c", "print 1"});
    EXPECT_EQ(failed.status, 1);
    EXPECT_EQ(failed.out, "");
    EXPECT_THAT(failed.err, HasSubstr("nope"));
    EXPECT_EQ(reticle({"-s", id, "--keep-going", "-c", "print nope", "-c", "print 1"}).out, "int 1 = 1\n");
    EXPECT_EQ(reticle({"-s", id, "--limit", "many", "-c", "status"}).status, 2);
    EXPECT_EQ(reticle({"-s", id}, "print 1\n# a remark\nprint 2\n").out, "int 1 = 1\nint 2 = 2\n");
}

TEST_F(Background, RelativePathsAreTheCallersButTheSourcesAreItsOwn) {
    scratch.write("copy.comp", "#version 450\nlayout(local_size_x = 1) in;\n"
                               "layout(binding = 0) buffer Data { int n; };\nvoid main() { n += 1; }\n");
    scratch.write("far away/data.raw", std::string("\x29\0\0\0", 4));
    const std::string id = start({"copy.comp"});
    const Finished run = bash("cd 'far away' && reticle -s " + id +
                              " -c reload -c 'set Data data.raw' -c 'fetch --out n.csv'");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(textOf("far away/n.csv"), "42\n");
    EXPECT_EQ(in(id, {"reload", "fetch --out n.csv"}).status, 0);
    EXPECT_EQ(textOf("n.csv"), "42\n");
}

TEST_F(Background, HoldsNoneOfItsStartersPipes) {
    EXPECT_THAT(bash("said=$(reticle -t sum.comp -c 'fetch Sums' 2>&1 7>&1); echo \"$said\"").out,
                HasSubstr("created"));
    EXPECT_EQ(listed().size(), 1);
}

TEST_F(Background, ASourceThatCannotBeOpenedLeavesNoSession) {
    scratch.write("bad.frag", "#version 450\nvoid main() { oops; }\n");
    const Finished run = reticle({"-t", "bad.frag", "-c", "list", "--json"});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("bad.frag:2: error"));
    EXPECT_EQ(run.lines().size(), 1);
    EXPECT_EQ(reticle({"-t", "sum.comp", "--timeout", "soon"}).status, 2);
    EXPECT_EQ(reticle({"-s", "../1", "-c", "list"}).status, 2);
    EXPECT_EQ(listed().size(), 0);
}

TEST_F(Background, CallersAtOnceTakeTurnsWithTheirWholeLists) {
    const std::string id = start({"sum.comp"});
    bash("for me in 0 1 2 3; do for round in 1 2 3 4 5; do reticle -s " + id +
         " -c \"thread $me\" -c 'next 2' -c 'print me' | tail -1; done >said$me & done; wait");
    for (const char* me : {"0", "1", "2", "3"})
        EXPECT_EQ(textOf(fmt::format("said{}", me)),
                  fmt::format("{0}{0}{0}{0}{0}", fmt::format("int me = {}\n", me)));
}

TEST_F(Background, AKilledCallersCommandIsCancelledWithTheRestOfItsList) {
    const std::string id = startStuckCaller();
    EXPECT_EQ(listed().at(0)["state"], "busy");
    const Finished impatient = reticle({"-s", id, "--deadline", "0.1", "-c", "status", "--json"});
    EXPECT_EQ(impatient.lines().at(0)["error"]["code"], "deadline");
    stuck.reset();
    EXPECT_GT(in(id, {"status"}).result()["stop"]["step"], 0);
}

TEST_F(Background, ADeadlineEndsTheCommandAndNotTheSession) {
    const std::string id = start({"endless.comp", "--thread", "0", "--max-steps", "1000000000000000"});
    const Finished run = reticle({"-s", id, "--deadline", "0.2", "-c", "continue", "--json"});
    EXPECT_EQ(run.status, 1);
    EXPECT_EQ(run.lines().at(0)["error"]["code"], "deadline");
    EXPECT_EQ(in(id, {"seek 0", "next", "print odd"}).result()["value"], 1);
}

TEST_F(Background, TerminatingABusySessionTellsItsCaller) {
    startStuckCaller();
    start({"sum.comp"});
    EXPECT_EQ(reticle({"--terminate", "all", "--json"}).lines().at(0)["terminated"].size(), 2);
    EXPECT_EQ(statusOfStuckCaller(), 1);
    EXPECT_THAT(textOf("stuck"), HasSubstr("\"code\": \"session-"));
    EXPECT_THAT(socketsIn(scratch.path("reticle/sessions")), ElementsAre());
}

TEST_F(Background, ASessionThatDiedIsReportedAndForgotten) {
    const std::string id = startStuckCaller();
    ::kill(listed().at(0).at("pid").get<int>(), SIGKILL);
    EXPECT_EQ(statusOfStuckCaller(), 1);
    EXPECT_THAT(textOf("stuck"), HasSubstr("session-died"));
    await([&] { return listed().empty(); });
    const Finished run = in(id, {"status"});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("reticle -t SOURCE"));
    EXPECT_THAT(socketsIn(scratch.path("reticle/sessions")), ElementsAre());
}

TEST_F(Background, AnIdleSessionEndsAndBeingListedDoesNotKeepIt) {
    const std::string lasting = start({"sum.comp"});
    start({"ramp.glsl", "--timeout", "0.3"});
    await([&] { return listed().size() == 1; });
    EXPECT_EQ(listed().at(0)["session"].dump(), lasting);
    EXPECT_EQ(listed().at(0)["timeout_seconds"], 7200);
}

TEST_F(Background, ItsSocketsLieInAPrivateFolder) {
    const std::string id = start({"sum.comp"});
    EXPECT_THAT(socketsIn(scratch.path("reticle/sessions")), ElementsAre(id));
    EXPECT_EQ(std::filesystem::status(scratch.path("reticle")).permissions(),
              std::filesystem::perms::owner_all);
}

TEST_F(Background, ATerminalGetsColoursAndAPromptThatCompletes) {
    const std::string id = start({"sum.comp", "--thread", "2", "-c", "next 2"});
    EXPECT_THAT(reticle({"-s", id, "-c", "print me"}).out, Not(HasSubstr("\x1b")));
    EXPECT_THAT(Keyboard(commandLine({"-s", id, "-c", "print me"})).until(" = 2"), HasSubstr("\x1b["));

    Keyboard keyboard(commandLine({"-s", id}));
    keyboard.untilPrompt();
    EXPECT_THAT(keyboard.enter("print tot\t"), HasSubstr("int total = 0"));
    keyboard.type("quit\n");
    EXPECT_EQ(keyboard.exitStatus(), 0);
    EXPECT_EQ(listed().size(), 1);
}

} // namespace
} // namespace reticle
