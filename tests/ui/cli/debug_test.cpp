#include "tests/ui/cli/real_program.h"

namespace reticle {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class Debug : public RealProgram {
protected:
    Finished debugSum(const std::vector<std::string>& commands, const Arguments& more = {}) const {
        Arguments arguments{"sum.comp", "--thread", "2", "--json"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return debug(arguments, commands);
    }
};

TEST_F(Debug, ReadsAsATranscript) {
    const Finished run =
        debug({"sum.comp", "--thread", "2", "--echo"},
              {"b square if n == 3", "c", "bt", "f 1", "p total * 2", "f 0", "fin", "source 11-13"});
    EXPECT_EQ(run.out, R"((reticle) thread 2 0 0
Entered main at sum.comp:9, step 0
   9      int me = int(gl_GlobalInvocationID.x);
(reticle) b square if n == 3
Breakpoint 1 at sum.comp:6 if n == 3
(reticle) c
Breakpoint 1, square at sum.comp:6, step 7
   6      return n * n;
(reticle) bt
#0  square at sum.comp:6
#1  main at sum.comp:12
(reticle) f 1
#1  main at sum.comp:12
  12          total += square(me + i);
(reticle) p total * 2
int total * 2 = 8
(reticle) f 0
#0  square at sum.comp:6
   6      return n * n;
(reticle) fin
main at sum.comp:12, step 7
  12          total += square(me + i);
Returned int 9
(reticle) source 11-13
    11      for (int i = 0; i < 3; i++) {
 >  12          total += square(me + i);
    13      }
)");
    EXPECT_EQ(run.err, "");
    EXPECT_EQ(run.status, 0);
}

TEST_F(Debug, EachCommandIsOneLineOfJson) {
    const std::vector<json> lines =
        debugSum({"break 14", "continue", "print total", "locals", "backtrace"}).lines();
    ASSERT_EQ(lines.size(), 6);
    EXPECT_EQ(lines[0], R"({"command": "thread 2 0 0", "ok": true, "result":
        {"reason": "entry", "file": "sum.comp", "line": 9, "function": "main", "step": 0}})"_json);
    EXPECT_EQ(lines[1]["result"], R"({"id": 1, "file": "sum.comp", "line": 14})"_json);
    EXPECT_EQ(lines[2]["result"], R"({"reason": "breakpoint", "id": 1, "file": "sum.comp", "line": 14,
        "function": "main", "step": 12})"_json);
    EXPECT_EQ(lines[3]["result"], R"({"name": "total", "type": "int", "value": 29})"_json);
    EXPECT_EQ(lines[4]["result"], R"({"variables": [{"name": "me", "type": "int", "value": 2},
        {"name": "total", "type": "int", "value": 29}]})"_json);
    EXPECT_EQ(lines[5]["result"],
              R"({"frames": [{"function": "main", "file": "sum.comp", "line": 14}]})"_json);
}

TEST_F(Debug, PixelsCountFromTheTopAndEndWithTheirOutputs) {
    const std::vector<json> lines =
        debug({"ramp.glsl", "--size", "4x2", "--time=0.1", "--pixel", "1,0", "--json"}, {"p fragCoord", "c"})
            .lines();
    ASSERT_EQ(lines.size(), 3);
    EXPECT_EQ(lines[0]["command"], "pixel 1 0");
    EXPECT_EQ(lines[1]["result"]["value"], "[1.5, 1.5]"_json);
    EXPECT_EQ(lines[2]["result"]["reason"], "end");
    EXPECT_EQ(lines[2]["result"]["outputs"],
              R"([{"name": "fragColor", "type": "vec4", "value": [0.375, 0.75, 0.1, 0.5]}])"_json);
}

TEST_F(Debug, ACountRepeatsAMoveUntilSomethingStopsIt) {
    EXPECT_EQ(debugSum({"step 5"}).result()["step"], 5);
    EXPECT_EQ(debugSum({"seek 9", "rs 3"}).result()["step"], 6);
    EXPECT_EQ(debugSum({"break 6", "step 1000"}).result()["step"], 4);
    EXPECT_EQ(debugSum({"break 6", "continue 3", "print n"}).result()["value"], 4);
    EXPECT_EQ(debugSum({"next 1000"}).result()["reason"], "end");
    EXPECT_EQ(debugSum({"next 2", "prev 1000"}).result()["reason"], "start");
}

TEST_F(Debug, WatchpointsAndDisplaysShowTheirValues) {
    const json stop =
        debugSum({"next 2", "watch total", "display me", "display i", "undisplay 1", "c 2"}).result();
    EXPECT_EQ(stop["reason"], "watchpoint");
    EXPECT_EQ(stop["old"]["value"], 4);
    EXPECT_EQ(stop["new"]["value"], 13);
    EXPECT_EQ(stop["displays"], R"([{"id": 2, "name": "i", "type": "int", "value": 1}])"_json);
}

TEST_F(Debug, BreakAloneListsWhatIsLeft) {
    EXPECT_EQ(
        debugSum({"break 6", "break sum.comp:12 if(i > 0)", "delete 1", "break"}).result(),
        R"json({"breakpoints": [{"id": 2, "file": "sum.comp", "line": 12, "condition": "(i > 0)"}]})json"_json);
}

TEST_F(Debug, LongResultsAreCutAndSaySo) {
    const json trace = debugSum({"trace --line 12"}, {"--limit", "2"}).result();
    EXPECT_EQ(trace, R"({"truncated": true, "total": 3, "rest": "trace --line 12 --limit 0", "rows": [
        {"step": 3, "file": "sum.comp", "line": 12, "values": [{"name": "total", "type": "int", "value": 4}]},
        {"step": 6, "file": "sum.comp", "line": 12, "values": [{"name": "total", "type": "int", "value": 13}]}]})"_json);

    const json cut = debugSum({"print sums"}, {"--groups", "60"}).result();
    EXPECT_EQ(cut["value"].size(), 200);
    EXPECT_EQ(cut["total"], 240);
    const json whole = debugSum({"print sums"}, {"--groups", "60", "--limit", "0"}).result();
    EXPECT_EQ(whole["value"].size(), 240);
    EXPECT_FALSE(whole.contains("truncated"));
}

TEST_F(Debug, SetKeepsThePlace) {
    for (const char* command : {"set bias 100", "set bias=100", "set bias = 100"})
        EXPECT_EQ(debugSum({"break 14", "c", command, "print total"}).result()["value"], 129) << command;
    EXPECT_EQ(debugSum({"break 14", "c", "print total"}, {"--set", "bias=-29"}).result()["value"], 0);
}

TEST_F(Debug, AFailedCommandEndsTheListUnlessToldToKeepGoing) {
    const Finished stopped = debugSum({"print nope", "next"});
    EXPECT_EQ(stopped.status, 1);
    ASSERT_EQ(stopped.lines().size(), 2);
    EXPECT_EQ(stopped.lines()[1]["ok"], false);
    EXPECT_EQ(stopped.lines()[1]["error"]["code"], "unknown-name");

    const Finished kept = debugSum({"assert 1 > 2", "next"}, {"--keep-going"});
    EXPECT_EQ(kept.status, 1);
    EXPECT_EQ(kept.lines().at(1)["error"]["code"], "assertion-failed");
    EXPECT_EQ(kept.result()["step"], 1);
}

TEST_F(Debug, AMistypedCommandSaysWhatWouldWork) {
    const Finished run =
        debug({"sum.comp", "--keep-going"}, {"walk", "reverse", "pixel 1", "step 0", "seek 1 2"});
    EXPECT_EQ(run.err, R"(error: there is no command 'walk'; 'help' lists them
error: 'reverse' could be reverse-step, reverse-next, reverse-finish, reverse-continue, reverse-stepi
error: Y is missing; usage: pixel X Y [--fragment N] [--layer N]
error: N must be a whole number from 1 up, not '0'; usage: step [N]
error: '2' was not expected; usage: seek STEP
)");
}

TEST_F(Debug, TakesCommandsFromStandardInput) {
    const Finished run =
        reticle({"debug", "sum.comp", "--json"}, "# A comment\nthread 3\r\n\nnext\np me\nquit\nnext");
    const std::vector<json> lines = run.lines();
    ASSERT_EQ(lines.size(), 4);
    EXPECT_EQ(lines[2]["result"]["value"], 3);
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(reticle({"debug", "sum.comp"}, "next\nthread 3\n").status, 1);
}

TEST_F(Debug, AUsersTextCannotDriveTheTerminalOrBreakJson) {
    const std::string name = "odd \x1b[2J\xff.comp";
    scratch.write(name, textOf("sum.comp") + "// \x1b]0;title\x07\n");
    const Finished text = debug({name, "--thread", "0"}, {"source 16", "\x1b[31m"});
    EXPECT_THAT(text.out, HasSubstr(R"(// \x1b]0;title\x07)"));
    EXPECT_THAT(text.out + text.err, Not(HasSubstr("\x1b")));
    EXPECT_EQ(debug({name, "--json"}, {"thread 0"}).result()["file"], "odd \x1b[2J\uFFFD.comp");
}

} // namespace
} // namespace reticle
