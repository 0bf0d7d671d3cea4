// Runs scripts and projects as `reticle test` does, on each back end.
#include "base/files.h"
#include "base/text.h"
#include "debugger/comparison.h"
#include "debugger/findings.h"
#include "debugger/session.h"
#include "replay/gpu/gpu_replay.h"
#include "tests/support/scratch.h"

#include <fnmatch.h>
#include <gtest/gtest.h>

#include <regex>
#include <set>
#include <sstream>

namespace reticle {
namespace {

using Status = TestOutcome::Status;

TestOutcome outcomeOf(const std::string& path, Backend backend, uint32_t frame = 0) {
    try {
        return Session(path, {.source = {.frame = frame}, .backend = backend}).test(backend);
    } catch (const Error& error) {
        return {error.code() == "unsupported" ? Status::Unsupported : Status::Error, error.what()};
    }
}

// Their paths within the folder.
std::set<std::string> sourcesIn(const std::string& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (const std::string kind = extensionOf(entry.path());
            kind == ".amber" || kind == ".vkscript" || kind == ".toml")
            names.insert(entry.path().lexically_relative(folder));
    return names;
}

Status wantedOf(const std::string& name) {
    return name.find("expect_fail") == std::string::npos ? Status::Pass : Status::Fail;
}

const char* nameOf(Backend backend) {
    return backend == Backend::Gpu ? "gpu" : "emulator";
}

bool isKnownException(const std::string& name, Backend backend, Status status) {
    std::istringstream lines(readText("tests/conformance/exceptions.txt").text);
    for (std::string line; std::getline(lines, line);) {
        std::string where;
        std::string result;
        std::string pattern;
        std::istringstream(line) >> where >> result >> pattern;
        if ((where == "both" || where == nameOf(backend)) &&
            ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0 &&
            result == std::array{"pass", "fail", "unsupported", "error"}[static_cast<size_t>(status)])
            return true;
    }
    return false;
}

std::optional<GpuDevice> findGpu() {
    try {
        return GpuReplay({}).device();
    } catch (const Error&) {
        return std::nullopt;
    }
}

// The suite's results were recorded on lavapipe 26.
bool isReferenceDriver(const GpuDevice& device) {
    std::smatch version;
    return device.isLavapipe && std::regex_search(device.driver, version, std::regex(R"((\d+)\.\d+)")) &&
           std::stoi(version[1]) >= 26;
}

class Scripts : public testing::TestWithParam<Backend> {
protected:
    void SetUp() override {
        if (GetParam() == Backend::Gpu && !findGpu())
            GTEST_SKIP() << "there is no Vulkan driver";
    }

    static void expectAllRight(const std::string& folder, uint32_t frame = 0) {
        const std::set<std::string> names = sourcesIn(folder);
        EXPECT_FALSE(names.empty());
        for (const std::string& name : names) {
            const TestOutcome outcome = outcomeOf(std::filesystem::path(folder) / name, GetParam(), frame);
            EXPECT_EQ(outcome.status, wantedOf(name)) << name << ": " << outcome.message;
        }
    }
};

TEST_P(Scripts, OurOwnGiveTheirResults) {
    expectAllRight("tests/frontend/amber/scripts");
}

TEST_P(Scripts, ProjectsOfVersionOneStillGiveTheirResults) {
    expectAllRight("tests/frontend/project/version1", 3);
}

TEST_P(Scripts, TheStarterProjectPasses) {
    const Scratch scratch;
    for (const NamedText& file : starterProject())
        scratch.write(file.name, file.text);
    expectAllRight(scratch.folder());
}

TEST_P(Scripts, TheConformanceSuiteGivesItsResults) {
    const char* given = std::getenv("RETICLE_AMBER_SUITE");
    const std::filesystem::path folder = given != nullptr ? given : "../shared/amber";
    if (given == nullptr && !std::filesystem::is_directory(folder))
        GTEST_SKIP() << "RETICLE_AMBER_SUITE names no folder of scripts";
    if (GetParam() == Backend::Gpu && !isReferenceDriver(*findGpu()))
        GTEST_SKIP() << "the driver is not lavapipe 26 or later";
    const std::set<std::string> names = sourcesIn(folder);
    EXPECT_FALSE(names.empty());
    size_t right = 0;
    for (const std::string& name : names) {
        const TestOutcome outcome = outcomeOf(folder / name, GetParam());
        right += outcome.status == wantedOf(name) ? 1 : 0;
        EXPECT_TRUE(outcome.status == wantedOf(name) || isKnownException(name, GetParam(), outcome.status))
            << name << ": " << outcome.message;
    }
    fmt::print("{} of {} scripts give their result on the {}\n", right, names.size(), nameOf(GetParam()));
}

// Each folder is small, and has what the checker most easily gets wrong: barriers, atomics and tessellation.
TEST(ConformanceSuite, HasOnlyItsKnownRaces) {
    const char* given = std::getenv("RETICLE_AMBER_SUITE");
    const std::filesystem::path suite = given != nullptr ? given : "../shared/amber";
    if (!std::filesystem::is_directory(suite / "cts"))
        GTEST_SKIP() << "RETICLE_AMBER_SUITE names no folder of scripts";
    std::set<std::string> found;
    for (const char* folder :
         {"cts/compute", "cts/memory_model", "cts/spirv_assembly/instruction/spirv1p4/entrypoint"})
        for (const std::string& name : sourcesIn(suite / folder)) {
            Session session(suite / folder / name, {.backend = Backend::Emulator});
            for (const Finding& finding : session.check({}).findings)
                found.insert(fmt::format("{}: {}", name, toString(finding.kind)));
        }
    EXPECT_EQ(found, std::set<std::string>{
                         "message_passing/permuted_index/release_acquire_atomic_payload.amber: race"});
}

TEST(SampleScene, IsTheSameOnBothBackEnds) {
    if (const std::optional<GpuDevice> device = findGpu(); !device || !device->isLavapipe)
        GTEST_SKIP() << "the driver is not lavapipe";
    Session session("shaders/scene/scene.toml", {.source = {.size = {{320, 180}}}});
    const Comparison comparison = session.compare({});
    EXPECT_GE(comparison.compared, 320 * 180);
    EXPECT_LE(comparison.different, comparison.compared / 1000);
    EXPECT_EQ(session.test(Backend::Gpu).status, Status::Pass);
}

INSTANTIATE_TEST_SUITE_P(On, Scripts, testing::Values(Backend::Gpu, Backend::Emulator),
                         [](const auto& test) { return nameOf(test.param); });

} // namespace
} // namespace reticle
