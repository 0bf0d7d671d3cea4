// Standard output that is full, closed or left by its reader; and options in the wrong call.
#include "tests/ui/cli/real_program.h"

namespace reticle {
namespace {

using testing::HasSubstr;

class Streams : public RealProgram {
protected:
    void TearDown() override { reticle({"--terminate", "all"}); }
};

TEST_F(Streams, OutputThatIsLostIsAnError) {
    const std::string id = reticle({"-t", "sum.comp", "--json"}).result().at("session").dump();
    scratch.write("request", "Content-Length: 49\r\n\r\n"
                             R"({"type":"request","seq":1,"command":"initialize"})");
    for (const std::string& call :
         {"-s " + id + " -c list", std::string("debug sum.comp -c status"), std::string("-t sum.comp"),
          std::string("check sum.comp --json"), std::string("dap <request")}) {
        for (const char* redirection : {" >/dev/full", " >&-"}) {
            const Finished run = bash("reticle " + call + redirection);
            EXPECT_EQ(run.status, 1) << call << redirection;
            EXPECT_THAT(run.err, HasSubstr("cannot write to standard output")) << call << redirection;
        }
    }
    EXPECT_EQ(reticle({"-l", "--json"}).lines().at(0).at("sessions").size(), 1)
        << "a session whose id nobody saw";
}

TEST_F(Streams, AReaderThatLeavesEndsTheCallQuietly) {
    const Finished run =
        bash("yes help | reticle debug sum.comp | head -n 1 >/dev/null; echo ${PIPESTATUS[1]}");
    EXPECT_EQ(run.out + run.err, "141\n");
}

TEST_F(Streams, AnOptionInTheWrongCallIsToldWhereItBelongs) {
    const std::vector<std::pair<Arguments, std::string>> calls{
        {{"-c", "list"}, "-c needs 'debug SOURCE', '-t SOURCE' or '-s ID'"},
        {{"-s", "5", "--timeout", "3"}, "--timeout is fixed when a session starts"},
        {{"-s", "-c", "list"}, "-s needs its ID before -c"},
        {{"render", "sum.comp", "--strict"}, "it goes with 'check'"},
    };
    for (const auto& [arguments, reason] : calls) {
        const Finished run = reticle(arguments);
        EXPECT_EQ(run.status, 2) << reason;
        EXPECT_THAT(run.err, HasSubstr(reason));
    }
}

} // namespace
} // namespace reticle
