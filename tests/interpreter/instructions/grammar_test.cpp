// Holds the interpreter against Khronos' own lists: the SPIR-V grammar, and the capabilities in vk.xml.
#include "base/files.h"
#include "tests/interpreter/instructions/assembly.h"
#include "tests/support/failure.h"

#include <nlohmann/json.hpp>

#include <regex>
#include <set>

namespace reticle {
namespace {

using Grammar = nlohmann::json;
using Names = std::set<std::string>;

std::string readText(const std::string& path) {
    const Bytes bytes = readFile(path);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Grammar grammarIn(const std::string& file) {
    return Grammar::parse(readText(SPIRV_GRAMMAR_DIRECTORY "/" + file));
}

// What lies between each `before` and the next `after`.
Names namesIn(const std::string& text, const std::string& before, char after) {
    Names names;
    for (size_t at = text.find(before); at != std::string::npos; at = text.find(before, at)) {
        at += before.size();
        names.insert(text.substr(at, text.find(after, at) - at));
    }
    return names;
}

// A name in the manual's list may end in `*`.
bool isDocumentedAsRefused(const std::string& opcode) {
    static const Names listed = [] {
        const std::string manual = readText("docs/accuracy.md");
        const size_t start = manual.find("## What is refused");
        return namesIn(manual.substr(start, manual.find("\n#", start) - start), "`Op", '`');
    }();
    return std::ranges::any_of(listed, [&](const std::string& name) {
        return name.ends_with('*') ? opcode.starts_with("Op" + name.substr(0, name.size() - 1))
                                   : opcode == "Op" + name;
    });
}

bool isAllowedByVulkan(const Grammar& instruction) {
    static const Names allowed = namesIn(readText(VULKAN_REGISTRY), "<spirvcapability name=\"", '"');
    const Names needed = instruction.value("capabilities", Names());
    return needed.empty() ||
           std::ranges::any_of(needed, [](const std::string& name) { return allowed.contains(name); });
}

// These say something about the module, and do nothing.
bool isDescriptive(const Grammar& instruction) {
    const std::string name = instruction["opname"];
    return name != "OpExtInst" &&
           (Names{"Debug", "Annotation", "Extension", "Mode-Setting"}.contains(instruction["class"]) ||
            Names{"OpFunction", "OpFunctionParameter", "OpFunctionEnd", "OpLabel"}.contains(name));
}

// The instruction gets no operands, so whatever implements it complains of that.
std::string outcomeOf(const Grammar& instruction) {
    std::string words;
    uint32_t count = 0;
    for (const Grammar& operand : instruction.value("operands", Grammar::array())) {
        if (operand["kind"] == "IdResultType" || operand["kind"] == "IdResult") {
            words += operand["kind"] == "IdResult" ? " %result" : " %u32";
            ++count;
        }
    }
    const std::string text = numbered(instruction["opcode"], count) + words;
    const bool isType = instruction["opname"].get<std::string>().starts_with("OpType");
    const Words module =
        assembled(isType ? Assembly{.declarations = "OpNoLine" + text} : Assembly{.code = "OpNop" + text});
    return failureOf([&] { lower(module, {}); });
}

TEST(SpirvGrammar, EveryOpcodeOfVulkanIsImplementedOrDocumentedAsRefused) {
    const std::regex outOfScope(
        "Mesh|Ray|Trace|Callable|Intersection|Acceleration|Cooperative|(NV|AMD|INTEL|QCOM)$");
    // The only ones that may pass with no operands: they have none, or cannot matter to an interpreter.
    const Names needNoOperands{"OpNop",
                               "OpUndef",
                               "OpTypeVoid",
                               "OpTypeBool",
                               "OpTypeSampler",
                               "OpTypeStruct",
                               "OpTypeFunction",
                               "OpConstantTrue",
                               "OpConstantFalse",
                               "OpConstantNull",
                               "OpSpecConstantTrue",
                               "OpSpecConstantFalse",
                               "OpMemoryBarrier",
                               "OpPhi",
                               "OpLoopMerge",
                               "OpSelectionMerge",
                               "OpKill",
                               "OpReturn",
                               "OpUnreachable",
                               "OpTerminateInvocation",
                               "OpDemoteToHelperInvocation",
                               "OpDemoteToHelperInvocationEXT",
                               "OpIsHelperInvocationEXT",
                               "OpBeginInvocationInterlockEXT",
                               "OpEndInvocationInterlockEXT"};
    const Grammar grammar = grammarIn("spirv.core.grammar.json");
    size_t implemented = 0;
    for (const Grammar& instruction : grammar["instructions"]) {
        if (!isAllowedByVulkan(instruction) || isDescriptive(instruction))
            continue;
        const std::string name = instruction["opname"];
        const std::string outcome = outcomeOf(instruction);
        if (isDocumentedAsRefused(name)) {
            EXPECT_TRUE(std::regex_search(name, outOfScope)) << name;
            EXPECT_THAT(outcome, testing::MatchesRegex("unsupported: .*Op[A-Za-z0-9]+ is not supported"))
                << name;
            continue;
        }
        ++implemented;
        EXPECT_THAT(outcome, testing::Not(testing::StartsWith("unsupported"))) << name;
        const bool hasOneAnswer =
            Names{"OpImageSparseTexelsResident", "OpReadClockKHR", "OpGroupNonUniformElect"}.contains(name);
        EXPECT_TRUE(outcome != "no failure" || needNoOperands.contains(name) || hasOneAnswer)
            << name << " does nothing";
    }
    EXPECT_GT(implemented, 250);
    RecordProperty("implemented", static_cast<int>(implemented));
}

TEST(SpirvGrammar, EveryFunctionOfGlslIsImplemented) {
    const Grammar grammar = grammarIn("extinst.glsl.std.450.grammar.json");
    ASSERT_EQ(grammar["instructions"].size(), 81);
    for (const Grammar& function : grammar["instructions"]) {
        // Its number is reserved, and no module may use it.
        if (function["opname"] == "IMix")
            continue;
        // A table's entry that named the wrong function, or none, would not take this many arguments.
        std::string code = numbered(spv::OpExtInst, 4 + function["operands"].size()) +
                           "%f32 %result %glsl !" + function["opcode"].dump();
        for (size_t count = function["operands"].size(); count > 0; --count)
            code += " %real";
        const Words module = assembled({.code = "%real = OpBitcast %f32 %x OpNop" + code});
        const std::string outcome = failureOf([&] { lower(module, {}); });
        EXPECT_THAT(outcome, testing::Not(testing::AnyOf(testing::HasSubstr("GLSL.std.450"),
                                                         testing::HasSubstr("does not take"))))
            << function["opname"];
    }
    const Words unknown =
        assembled({.code = "OpNop" + numbered(spv::OpExtInst, 5) + "%u32 %result %glsl !82 %x"});
    EXPECT_THAT(failureOf([&] { lower(unknown, {}); }),
                testing::HasSubstr("instruction 82 of GLSL.std.450 is not supported"));
}

TEST(SpirvGrammar, ExtensionsNewerThanTheHeadersAreRefusedByName) {
    const Words module = assembled({.declarations = "OpNoLine" + numbered(4456, 2) + "%matrix %f32"});
    EXPECT_THAT(failureOf([&] { lower(module, {}); }),
                testing::HasSubstr("OpTypeCooperativeMatrixKHR is not supported"));
}

} // namespace
} // namespace reticle
