#include "tests/ui/cli/faults/faulty_machine.h"

namespace reticle {
namespace {

class Doctor : public FaultyMachine {
protected:
    nlohmann::json examine(const std::string& before, int status, const std::string& program = "reticle") {
        EXPECT_EQ(transcriptOf(before + "\nobeying " + program + " doctor --json >report; echo $?"),
                  fmt::format("{}\n", status));
        report = nlohmann::json::parse(textOf("report"));
        EXPECT_EQ(report["healthy"], status == 0);
        return report;
    }

    // "STATUS: FOUND -> MEND", of the last check with that topic.
    std::string about(const std::string& topic) const {
        std::string text;
        for (const nlohmann::json& check : report.at("checks"))
            if (check["topic"] == topic)
                text = check.value("status", "") + ": " + check.value("found", "") + " -> " +
                       check.value("mend", "");
        return text;
    }

    nlohmann::json report;
};

using testing::MatchesRegex;

TEST_F(Doctor, TriesEachDeviceAndTheLayer) {
    const nlohmann::json devices = examine("", 0)["devices"];
    ASSERT_FALSE(devices.empty());
    EXPECT_EQ(std::ranges::count_if(devices, [](const auto& each) { return each["default"] == true; }), 1);
    EXPECT_EQ(devices[0]["works"], true);
    EXPECT_THAT(about("layer"), MatchesRegex("ok: .*Vulkan loads it.*"));
    EXPECT_THAT(about("glslang"), MatchesRegex("ok: [0-9]+\\.[0-9]+.*"));
    EXPECT_THAT(about("display"), MatchesRegex("missing: .*"));
}

TEST_F(Doctor, WhatIsOptionalIsNoFailure) {
    scratch.write("bin/dxc", "");
    examine(
        "chmod +x bin/dxc; mkdir -m 555 config; unset HOME\n"
        "export VK_DRIVER_FILES=/none VK_ICD_FILENAMES=/none PATH=$PWD/bin:$PATH XDG_CONFIG_HOME=$PWD/config",
        0);
    EXPECT_THAT(about("device"),
                MatchesRegex("missing: .*no working Vulkan driver.* -> unset VK_DRIVER_FILES"));
    EXPECT_THAT(about("dxc"), MatchesRegex("ok: .*"));
    EXPECT_THAT(about("settings"), MatchesRegex("warning: .*Permission denied -> export XDG_CONFIG_HOME=.*"));
    EXPECT_THAT(about("cache"), MatchesRegex("warning: neither XDG_CACHE_HOME nor HOME is set.*"));
}

TEST_F(Doctor, AMissingWorkerOrLayerIsBroken) {
    examine("mkdir parts; export RETICLE_LIBEXEC=$PWD/parts", 1, "reticle-core");
    EXPECT_THAT(about("worker"), MatchesRegex("broken: missing from .* -> install Reticle again.*"));
    EXPECT_THAT(about("layer"), MatchesRegex("broken: missing from .*"));
    EXPECT_THAT(about("samples"), MatchesRegex("warning: missing from .*"));
}

TEST_F(Doctor, ALayerThatIsThereButDoesNotLoadIsBroken) {
    scratch.write("parts/layer/libVkLayer_reticle.so", "not a library");
    std::filesystem::copy(programFolder() + "/layer/VkLayer_reticle.json", scratch.path("parts/layer"));
    std::filesystem::create_symlink(programFolder() + "/reticle-gpu-worker",
                                    scratch.path("parts/reticle-gpu-worker"));
    examine("export RETICLE_LIBEXEC=$PWD/parts", 1, "reticle-core");
    EXPECT_THAT(about("worker"), MatchesRegex("ok: .*"));
    EXPECT_THAT(about("layer"), MatchesRegex("broken: Vulkan does not load it.*"));
}

TEST_F(Doctor, TellsOfCapturesThatPileUp) {
    std::filesystem::resize_file(scratch.write(".cache/reticle/captures/a.rtrace", ""), uint64_t{2} << 30);
    examine("export VK_DRIVER_FILES=/none VK_ICD_FILENAMES=/none", 0);
    EXPECT_THAT(about("captures"),
                MatchesRegex("warning: 1 trace in .*, 2.0 GiB -> rm .*/captures/\\*.rtrace"));
}

TEST_F(Doctor, TellsOfADisplayWithoutOpenGl) {
    examine("export VK_DRIVER_FILES=/none VK_ICD_FILENAMES=/none", 0,
            "xvfb-run -a -s '-extension GLX' reticle");
    if (about("display").find("this build has no window") != std::string::npos)
        GTEST_SKIP() << "this build has no window";
    EXPECT_THAT(about("display"),
                MatchesRegex("warning: .*with OpenGL 3.0 .* -> sudo apt install libgl1-mesa-dri.*"));
}

} // namespace
} // namespace reticle
