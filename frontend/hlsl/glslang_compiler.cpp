#include "base/guard/library_guard.h"
#include "frontend/hlsl/compiler_messages.h"
#include "frontend/hlsl/compilers.h"
#include "frontend/module/binary.h"
#include "frontend/module/validation.h"
#include "frontend/preprocessor/source_set.h"
#include "frontend/preprocessor/spaces.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <glslang/build_info.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp>

#include <algorithm>
#include <bit>
#include <list>
#include <map>
#include <set>

namespace reticle {
namespace {

// Older versions crash on much HLSL when asked for scopes and variables, so they give only lines and names.
constexpr bool givesFullDebugInfo = GLSLANG_VERSION_MAJOR >= 15;

class SourceSetIncluder : public glslang::TShader::Includer {
public:
    explicit SourceSetIncluder(glsl::SourceSet& sources) : sources_(sources) {}

    IncludeResult* includeSystem(const char* name, const char* includer, size_t depth) override {
        constexpr size_t deepest = 64;
        const std::vector<SourceFile>& files = sources_.files();
        const size_t from =
            std::ranges::find(files, std::string(includer), &SourceFile::name) - files.begin();
        const std::optional<int> found =
            depth > deepest ? std::nullopt
                            : sources_.find(name, from < files.size() ? static_cast<int>(from) : 0);
        if (!found)
            return nullptr;
        // glslang passes over #pragma once.
        const SourceFile& file = files[*found];
        const bool isSpent =
            file.text.find("#pragma once") != std::string::npos && !once_.insert(*found).second;
        const std::string& text = texts_.emplace_back(isSpent ? "" : glsl::withPlainSpaces(file.text));
        return &results_.emplace_back(file.name, text.data(), text.size(), nullptr);
    }
    void releaseInclude(IncludeResult* /*result*/) override {}

private:
    glsl::SourceSet& sources_;
    std::set<int> once_;
    std::list<std::string> texts_;
    std::list<IncludeResult> results_;
};

void configureForHlsl(glslang::TShader& shader, const HlslJob& job) {
    [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();
    // Wave intrinsics need SPIR-V 1.3.
    const uint32_t version = std::max<uint32_t>(job.request.spirvVersion, glslang::EShTargetSpv_1_3);
    shader.setEnvInput(glslang::EShSourceHlsl, shader.getStage(), glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, version > glslang::EShTargetSpv_1_3
                                                      ? glslang::EShTargetVulkan_1_3
                                                      : glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, static_cast<glslang::EShTargetLanguageVersion>(version));
    shader.setEntryPoint(job.entry.name.c_str());
    shader.setAutoMapLocations(true);
    shader.setAutoMapBindings(true);
    shader.setDebugInfo(givesFullDebugInfo);
}

constexpr size_t glslangHeaderWords = 5;
constexpr size_t idBoundWord = 3;

// glslang gives `%`, fmod, ldexp and mad GLSL's meanings. In HLSL a remainder has the dividend's sign, an
// exponent is a float, and mad takes integers too.
std::vector<uint32_t> withHlslArithmetic(const std::vector<uint32_t>& original) {
    const Blob module = Blob::copyOf(original);
    std::vector<uint32_t> words(original.begin(), original.begin() + glslangHeaderWords);
    const auto add = [&](uint32_t opcode, std::initializer_list<uint32_t> operands) {
        words.push_back((operands.size() + 1) << spv::WordCountShift | opcode);
        words.insert(words.end(), operands);
    };
    std::set<uint32_t> integers;
    uint32_t glslSet = 0;
    for (const ModuleInstruction& in : allInstructionsOf(module)) {
        if (in.opcode == spv::OpExtInstImport && in.text(1) == "GLSL.std.450")
            glslSet = in[0];
        if (in.opcode == spv::OpTypeInt || (in.opcode == spv::OpTypeVector && integers.contains(in[1])))
            integers.insert(in[0]);
        const uint32_t function = in.opcode == spv::OpExtInst && in[2] == glslSet ? in[3] : 0;
        if (in.opcode == spv::OpFMod || in.opcode == spv::OpSMod) {
            add(in.opcode == spv::OpFMod ? spv::OpFRem : spv::OpSRem, {in[0], in[1], in[2], in[3]});
        } else if (function == GLSLstd450Ldexp) {
            const uint32_t power = words[idBoundWord]++;
            add(spv::OpExtInst, {in[0], power, glslSet, GLSLstd450Exp2, in[5]});
            add(spv::OpFMul, {in[0], in[1], in[4], power});
        } else if (function == GLSLstd450Fma && integers.contains(in[0])) {
            const uint32_t product = words[idBoundWord]++;
            add(spv::OpIMul, {in[0], product, in[4], in[5]});
            add(spv::OpIAdd, {in[0], in[1], product, in[6]});
        } else {
            words.insert(words.end(), in.words.begin(), in.words.end());
        }
    }
    return words;
}

// glslang leaves the arguments of a ByteAddressBuffer's atomics signed, as in `InterlockedAdd(0, 1)`.
Blob withAtomicsRetyped(const std::vector<uint32_t>& original) {
    const Blob module = Blob::copyOf(original);
    std::vector<uint32_t> words(original.begin(), original.begin() + glslangHeaderWords);
    std::set<uint32_t> integers;
    std::map<uint32_t, uint32_t> pointees;
    std::map<uint32_t, uint32_t> typeOf; // Of integers, and of pointers to them.
    const auto addCast = [&](uint32_t type, uint32_t result, uint32_t value) {
        words.insert(words.end(), {4U << spv::WordCountShift | spv::OpBitcast, type, result, value});
        return result;
    };
    for (const ModuleInstruction& in : allInstructionsOf(module)) {
        if (in.opcode == spv::OpTypeInt)
            integers.insert(in[0]);
        else if (in.opcode == spv::OpTypePointer && integers.contains(in[2]))
            pointees[in[0]] = in[2];
        else if (integers.contains(in[0]) || pointees.contains(in[0]))
            typeOf[in[1]] = in[0];
        if (in.opcode < spv::OpAtomicExchange || in.opcode > spv::OpAtomicXor ||
            !pointees.contains(typeOf[in[2]])) {
            words.insert(words.end(), in.words.begin(), in.words.end());
            continue;
        }
        const uint32_t type = pointees[typeOf[in[2]]];
        std::vector<uint32_t> atomic(in.words.begin(), in.words.end());
        for (size_t at = in.opcode == spv::OpAtomicCompareExchange ? 7 : 6; at < atomic.size(); at++)
            if (typeOf[atomic[at]] != type && integers.contains(typeOf[atomic[at]]))
                atomic[at] = addCast(type, words[idBoundWord]++, atomic[at]);
        if (in[0] != type && integers.contains(in[0])) {
            atomic[1] = type;
            atomic[2] = words[idBoundWord]++;
        }
        words.insert(words.end(), atomic.begin(), atomic.end());
        if (atomic[2] != in[1])
            addCast(in[0], in[1], atomic[2]);
    }
    return Blob::copyOf(words);
}

// glslang only logs what it has no translation for, and leaves it out of a module that is otherwise valid.
void requireWholeOutput(const std::string& name, const std::string& log) {
    constexpr std::string_view mark = "Missing functionality: ";
    const size_t found = log.find(mark);
    if (found == std::string::npos)
        return;
    const size_t start = found + mark.size();
    failAt("unsupported", name, 0,
           fmt::format("glslang cannot translate this HLSL, though dxc may (it would leave out: {})",
                       log.substr(start, log.find('\n', start) - start)));
}

// glslang accepts some HLSL that it cannot translate, such as matrices of integers.
void requireValidOutput(const std::string& name, const Blob& module) {
    try {
        validateModule(name, module);
    } catch (const Error& error) {
        failAt("unsupported", name, 0,
               fmt::format("glslang cannot translate this HLSL, though dxc may ({})",
                           error.diagnostics().at(0).message));
    }
}

} // namespace

CompiledShader compileWithGlslang(const HlslJob& job) {
    const SourceFile& main = job.request.source;
    glsl::SourceSet sources(job.options, job.request.includes);
    sources.add(main);
    SourceSetIncluder includer(sources);
    // These stages' bits are in the order of glslang's.
    glslang::TShader shader(static_cast<EShLanguage>(std::countr_zero<uint32_t>(job.entry.stage)));
    configureForHlsl(shader, job);
    const std::string plain = glsl::withPlainSpaces(main.text);
    const char* text = plain.c_str();
    const char* name = main.name.c_str();
    shader.setStringsWithLengthsAndNames(&text, nullptr, &name, 1);
    std::string preamble;
    for (const NamedText& define : job.options.defines)
        preamble += fmt::format("#define {} {}\n", define.name, define.text);
    // glslang has no translation for this one.
    if (main.text.find("InterlockedCompareStore") != std::string::npos)
        preamble += "static uint reticle_replaced;\n#define InterlockedCompareStore(at, expected, value) "
                    "InterlockedCompareExchange(at, expected, value, reticle_replaced)\n";
    shader.setPreamble(preamble.c_str());

    const auto rules = static_cast<EShMessages>(
        EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl | EShMsgHlslOffsets | EShMsgHlslLegalization |
        EShMsgDebugInfo | (job.wants16BitTypes() ? EShMsgHlslEnable16BitTypes : EShMsgDefault));
    glslang::TProgram program;
    program.addShader(&shader);
    glslang::SpvOptions options;
    options.generateDebugInfo = true;
    options.emitNonSemanticShaderDebugInfo = givesFullDebugInfo;
    std::vector<uint32_t> words;
    spv::SpvBuildLogger logger;
    bool succeeded = false;
    const std::optional<LibraryFailure> failure = runGuarded("glslang", [&] {
        succeeded = shader.parse(GetDefaultResources(), 100, false, rules, includer) && program.link(rules) &&
                    program.mapIO();
        if (succeeded)
            glslang::GlslangToSpv(*program.getIntermediate(shader.getStage()), words, &logger, &options);
    });
    if (failure)
        failAt("compile-error", main.name, 0,
               "the compiler cannot take this HLSL, though dxc may: " + failure->message);
    const std::string log = std::string(shader.getInfoLog()) + program.getInfoLog();
    std::vector<Diagnostic> diagnostics = diagnosticsInLog(log, main.name);
    if (log.find("Entry point not found") != std::string::npos &&
        std::ranges::none_of(diagnostics, &Diagnostic::isError))
        failAt("bad-input", main.name, 0, fmt::format("there is no function '{}'", job.entry.name));
    if (!succeeded && std::ranges::none_of(diagnostics, &Diagnostic::isError))
        diagnostics.push_back({main.name, 0, "glslang failed: " + log});
    if (!succeeded)
        throw Error("compile-error", std::move(diagnostics));

    requireWholeOutput(main.name, logger.getAllMessages());
    const Blob module = withAtomicsRetyped(withHlslArithmetic(words));
    requireValidOutput(main.name, module);
    return {.shader = {main.name, module, sources.files()},
            .warnings = std::move(diagnostics),
            .stage = job.entry.stage,
            .entry = job.entry.name,
            .hasRegisters = true};
}

} // namespace reticle
