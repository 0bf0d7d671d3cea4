#include "tests/ui/cli/real_program.h"

namespace reticle {
namespace {

using testing::HasSubstr;

class Junit : public RealProgram {
protected:
    // As Python's XML parser sees report.xml.
    nlohmann::json report() const {
        scratch.write("read.py", R"(import json, xml.etree.ElementTree as xml
suite = xml.parse("report.xml").find("testsuite")
print(json.dumps({**suite.attrib, "cases": [[case.get("name")] + [part.tag + ": " + part.get("message") for part in case] for case in suite]}))
)");
        return bash("python3 read.py").lines().at(0);
    }
};

TEST_F(Junit, HasEachOutcomeWhateverBytesItsNameHolds) {
    const std::string script = "#!amber\nBUFFER numbers DATA_TYPE int32 DATA 7 END\nEXPECT numbers IDX 0 EQ ";
    scratch.write("true.amber", script + "7\n");
    scratch.write("<a & \"b\">]]>.amber", script + "8\n");
    const Finished run = reticle({"test", "true.amber", "<a & \"b\">]]>.amber",
                                  "\x01\xff\xef\xbf\xbf\n.amber", "--junit", "report.xml"});
    EXPECT_EQ(run.status, 2);
    const nlohmann::json suite = report();
    EXPECT_EQ(suite["tests"], "3");
    EXPECT_EQ(suite["failures"], "1");
    EXPECT_EQ(suite["errors"], "1");
    EXPECT_EQ(suite["cases"][0], R"(["true.amber"])"_json);
    EXPECT_THAT(suite["cases"][1][1].get<std::string>(), HasSubstr("failure: <a & \"b\">]]>.amber:3: "));
    EXPECT_EQ(suite["cases"][2][0], "\\x01\\xff\xef\xbf\xbd\n.amber");
}

TEST_F(Junit, ARunThatIsCutShortLeavesNoSuccess) {
    ASSERT_EQ(reticle({"test", "sum.comp", "--junit", "report.xml"}).status, 0);
    EXPECT_EQ(reticle({"test", "endless.comp", "sum.comp", "--max-steps", "1000000000000000", "--deadline",
                       "0.3", "--junit", "report.xml"})
                  .status,
              1);
    EXPECT_EQ(report()["errors"], "2");
    EXPECT_EQ(reticle({"test", "sum.comp", "--junit", "gone/report.xml"}).status, 2);
}

TEST_F(Junit, AllSourcesShareOneGpuWorker) {
    // The loader notes each program that it starts in a file of its own.
    const Finished run =
        bash("LD_DEBUG=libs LD_DEBUG_OUTPUT=loader reticle test sum.comp ramp.glsl sum.comp --on gpu >&2 &&"
             "grep -l 'transferring control: .*reticle-gpu-worker' loader.* | wc -l");
    EXPECT_EQ(run.out, "1\n") << run.err;
}

} // namespace
} // namespace reticle
