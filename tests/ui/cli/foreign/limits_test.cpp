// Files that ask for far too much, given to the real program under caps on its memory and its time.
#include "frame/trace/container.h"
#include "tests/ui/cli/real_program.h"

#include <fmt/format.h>

namespace reticle {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

// A sanitizer's shadow memory does not fit under any cap on addresses.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool canCapAddresses = false;
#elif defined(__has_feature)
// NOLINTNEXTLINE(misc-redundant-expression): without a sanitizer, both sides expand to the same number.
constexpr bool canCapAddresses = !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer);
#else
constexpr bool canCapAddresses = true;
#endif

constexpr uint64_t gibibyte = uint64_t{1} << 30;

std::string listOf(size_t count, const std::string& item) {
    return fmt::to_string(fmt::join(std::vector(count, item), ","));
}

class Limits : public RealProgram {
protected:
    // "CODE: MESSAGE", or "ok".
    std::string outcomeOf(const std::string& arguments, uint32_t mebibytes = 4000) const {
        const Finished run =
            bash(fmt::format("{} RETICLE_MEMORY_MIB={} timeout 120 reticle {} --json --threads 2",
                             canCapAddresses ? "ulimit -v 4000000;" : "", mebibytes, arguments));
        const nlohmann::json last = run.lines().back();
        if (last.at("ok") == true)
            return "ok";
        const nlohmann::json& error = last.at("error");
        return error.at("code").get<std::string>() + ": " + error.at("message").get<std::string>();
    }

    std::string renderingOf(const std::string& source, const std::string& options = "",
                            uint32_t mebibytes = 4000) const {
        return outcomeOf(fmt::format("render {} -o out.raw --on emulator {}", source, options), mebibytes);
    }

    // Each blob is four bytes, whatever size the index claims for it.
    std::string renderingOfTrace(const std::string& members, const std::vector<uint64_t>& blobSizes = {},
                                 uint64_t claimedManifestSize = 0, uint32_t mebibytes = 4000) const {
        writeFileInParts(scratch.path("a.rtrace"), [&](const AppendBytes& append) {
            TraceWriter writer(append);
            const auto store = [&](std::string_view text, uint64_t claimed) {
                const auto bytes = std::as_bytes(std::span(text));
                TraceEntry entry = writer.store(bytes, contentHash(bytes));
                entry.size = claimed != 0 ? claimed : entry.size;
                return entry;
            };
            std::vector<TraceEntry> index;
            index.reserve(blobSizes.size() + 1);
            for (const uint64_t size : blobSizes)
                index.push_back(store("word", size));
            index.push_back(store(R"({"version": 1, )" + members + "}", claimedManifestSize));
            writer.finish(index);
        });
        return renderingOf("a.rtrace", "", mebibytes);
    }

    std::string renderingOfScript(const std::string& text, const std::string& options = "") const {
        scratch.write("a.amber", "#!amber\n" + text);
        return renderingOf("a.amber", options);
    }

    const std::string pipeline = "SHADER vertex v GLSL\n#version 450\n"
                                 "layout(location = 0) out vec4 many[16];\n"
                                 "void main() { gl_Position = many[gl_VertexIndex & 15] = vec4(1); }\nEND\n"
                                 "PIPELINE graphics p\nATTACH v\nEND\n";
};

TEST_F(Limits, ATargetAMillionPixelsWideIsRefusedFromAnySource) {
    EXPECT_THAT(renderingOf("ramp.glsl", "--size 1000000x1"), AllOf(StartsWith("bad-"), HasSubstr("16384")));
    scratch.write("a.toml", "version = 1\nsize = [1000000, 1]\n[[pass]]\nfragment = \"ramp.glsl\"\n");
    EXPECT_THAT(renderingOf("a.toml"), AllOf(HasSubstr("a.toml:2"), HasSubstr("16384")));
    EXPECT_THAT(renderingOfScript("PIPELINE graphics p\nFRAMEBUFFER_SIZE 1000000 1\nEND\n"),
                AllOf(HasSubstr("a.amber:3"), HasSubstr("65536")));
    EXPECT_THAT(renderingOfScript("BUFFER b FORMAT R8_UNORM MIP_LEVELS 16\nPIPELINE graphics p\n"
                                  "BIND BUFFER b AS color LOCATION 0 BASE_MIP_LEVEL 12\nEND\n"),
                HasSubstr("a.amber:3: error: 'b' would be 1024000x1024000"));
    EXPECT_THAT(renderingOfTrace(R"("resources": [{"size": 16000000, "image": {"width": 1000000}}])"),
                AllOf(StartsWith("too-large"), HasSubstr("from 1 to 65536, not 1000000")));
}

TEST_F(Limits, ATraceThatUnpacksToTerabytesIsRefusedByItsIndex) {
    const std::string none = R"("resources": [])";
    EXPECT_EQ(renderingOfTrace(none, {2048 * gibibyte}),
              "too-large: a.rtrace: error: a part of the trace unpacks to 2 TiB; the most is 64 GiB");
    EXPECT_EQ(renderingOfTrace(none, std::vector(4096, gibibyte)),
              "too-large: a.rtrace: error: the trace unpacks to 4 TiB; the most is 512 GiB");
    EXPECT_EQ(renderingOfTrace(none, {}, 1024 * gibibyte),
              "too-large: a.rtrace: error: the trace's manifest unpacks to 1 TiB; the most is 2 GiB");
    EXPECT_THAT(renderingOfTrace(none, {gibibyte}), StartsWith("corrupt"));
}

TEST_F(Limits, ResourcesCountWhetherTheirContentsAreSharedOrMissing) {
    for (const char* const resource : {R"({"size": 1073741824})", R"({"size": 1073741824, "contents": 0})"})
        EXPECT_EQ(renderingOfTrace(fmt::format(R"("resources": [{}])", listOf(2048, resource)), {4}),
                  "too-large: a.rtrace: error: the frame's resources take 2 TiB; the most is 512 GiB");
    EXPECT_EQ(renderingOfTrace(R"("resources": [{"size": 1099511627776}])"),
              "too-large: a.rtrace: error: resource 0: it takes 1 TiB; the most is 64 GiB");
}

TEST_F(Limits, AFrameThatThisMachineCannotHoldOpensButIsNotReplayed) {
    std::vector<std::string> fills;
    fills.reserve(100);
    for (int buffer = 0; buffer < 100; ++buffer)
        fills.push_back(
            fmt::format(R"({{"action": {{"type": "FillBuffer", "range": {{"buffer": {}}}}}}})", buffer));
    EXPECT_THAT(renderingOfTrace(fmt::format(R"("resources": [{}], "commands": [{}])",
                                             listOf(100, R"({"size": 1073741824})"), fmt::join(fills, ","))),
                StartsWith("out-of-memory: the frame's resources would take 100 GiB"));
    EXPECT_EQ(outcomeOf("debug a.rtrace -c 'list resources'"), "ok");
}

TEST_F(Limits, AManifestMayNotNestOrSwellWithoutEnd) {
    EXPECT_THAT(renderingOfTrace(R"("later": )" + std::string(1'000'000, '[')),
                HasSubstr("the manifest nests more than 64 deep"));
    EXPECT_THAT(renderingOfTrace(fmt::format(R"("commands": [{}])", listOf(200'000, "{}")), {}, 0, 16),
                AllOf(StartsWith("out-of-memory"), HasSubstr("the manifest's lists")));
    EXPECT_THAT(renderingOfTrace(fmt::format(R"("later": [{}])", listOf(200'000, "0")), {}, 0, 16),
                AllOf(StartsWith("out-of-memory"), HasSubstr("the manifest would take")));
    EXPECT_THAT(renderingOfTrace(fmt::format(R"("commands": [{}])",
                                             listOf(2000, R"({"action": {"type": "BeginGroup"}})"))),
                HasSubstr("command 1024: it has 1025 groups open; the most is 1024"));
}

TEST_F(Limits, AFewLinesOfScriptCannotTakeAllTheMemory) {
    EXPECT_THAT(renderingOfScript("STRUCT s\nint8 a\nint8 b OFFSET 0\nEND\n"),
                HasSubstr("a.amber:4: error: this structure's members lie on top of one another"));
    EXPECT_THAT(renderingOfScript(pipeline + "REPEAT 100000\nCLEAR p\nCLEAR p\nCLEAR p\nEND\n"),
                HasSubstr("a.amber:10: error: the script would have more than 200000 commands"));
    EXPECT_THAT(renderingOfScript("BUFFER b DATA_TYPE int8 SIZE 4 FILL 0\nREPEAT 100000\nEXPECT b IDX 0 EQ " +
                                  listOf(10'000, "0") + "\nEND\n"),
                AllOf(StartsWith("too-large"), HasSubstr("a.amber:3")));
}

TEST_F(Limits, AHugeDrawOrDispatchIsRefusedOrCanBeCancelled) {
    const std::string draw = pipeline + "RUN p DRAW_ARRAY AS POINT_LIST START_IDX 0 COUNT ";
    EXPECT_THAT(renderingOfScript(draw + "20000000\n"), HasSubstr("the draw's shaded vertices would take"));
    EXPECT_THAT(renderingOfScript(draw + "3 INSTANCE_COUNT 4294967295\n", "--deadline 1"),
                HasSubstr("deadline"));
    EXPECT_THAT(renderingOfScript(
                    "SHADER compute c GLSL FILE sum.comp\nBUFFER b DATA_TYPE int32 SIZE 4 FILL 0\n"
                    "PIPELINE compute p\nATTACH c\nBIND BUFFER b AS storage DESCRIPTOR_SET 0 BINDING 0\n"
                    "END\nRUN p 65535 65535 65535\n",
                    "--deadline 1"),
                HasSubstr("deadline"));
}

} // namespace
} // namespace reticle
