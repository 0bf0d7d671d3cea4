#include "frontend/module/embedded_source.h"

#include "base/text.h"
#include "frontend/module/binary.h"

#include <fmt/format.h>
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <spirv/unified1/spirv.hpp>

#include <algorithm>
#include <deque>
#include <iomanip>
#include <set>
#include <sstream>

namespace reticle {
namespace {

constexpr std::string_view processedComment = "// OpModuleProcessed ";
// A module may name one string any number of times, and a #line may skip to anywhere. What is more is left
// out.
constexpr size_t mostEmbeddedBytes = 64 << 20;
constexpr size_t mostLaidOutLines = 1 << 22;

ShaderLanguage languageNumbered(uint32_t number) {
    constexpr uint32_t slang = 11;
    if (number == spv::SourceLanguageGLSL || number == spv::SourceLanguageESSL)
        return ShaderLanguage::Glsl;
    if (number == spv::SourceLanguageHLSL)
        return ShaderLanguage::Hlsl;
    return number == slang ? ShaderLanguage::Slang : ShaderLanguage::Other;
}

// Tells the instructions of the debug sets from the others, when shown a module in order.
class DebugSets {
public:
    // Gives the instruction's number in a debug set, whose operands then start at index 4.
    std::optional<uint32_t> numberOf(const ModuleInstruction& in) {
        if (in.opcode == spv::OpExtInstImport &&
            (in.text(1).starts_with("NonSemantic.Shader.DebugInfo") || in.text(1) == "OpenCL.DebugInfo.100"))
            sets_.insert(in[0]);
        return in.opcode == spv::OpExtInst && sets_.contains(in[2]) ? std::optional(in[3]) : std::nullopt;
    }

private:
    std::set<uint32_t> sets_;
};

class EmbeddedSourceReader {
public:
    EmbeddedSource read(const Blob& module) {
        DebugSets sets;
        for (const ModuleInstruction& in : allInstructionsOf(module)) {
            if (const std::optional<uint32_t> number = sets.numberOf(in))
                readDebugInstruction(*number, in);
            else
                readCoreInstruction(in);
        }
        for (SourceFile& file : result_.files)
            file.text = decodeText(std::as_bytes(std::span(withoutPreamble(file.text)))).text;
        if (main_ < result_.files.size())
            std::rotate(result_.files.begin(), result_.files.begin() + main_,
                        result_.files.begin() + main_ + 1);
        for (size_t file = 0; file < result_.files.size(); file++)
            followLineDirectives(file);
        return std::move(result_);
    }

private:
    size_t fileNamed(const std::string& name) {
        const size_t index =
            std::ranges::find(result_.files, name, &SourceFile::name) - result_.files.begin();
        if (index == result_.files.size())
            result_.files.push_back({name});
        return index;
    }

    // A file's text may come twice, in OpSource and in DebugSource.
    void startText(size_t file, const std::string& text) {
        continued_ = result_.files[file].text.empty() ? std::optional(file) : std::nullopt;
        continueText(text);
    }

    void continueText(const std::string& text) {
        if (continued_ && (embeddedBytes_ += text.size()) <= mostEmbeddedBytes)
            result_.files[*continued_].text += text;
    }

    void readCoreInstruction(const ModuleInstruction& in) {
        switch (in.opcode) {
        case spv::OpString: strings_[in[0]] = in.text(1); break;
        case spv::OpConstant: numbers_[in[1]] = in[2]; break;
        case spv::OpSource:
            result_.language = languageNumbered(in[0]);
            if (in[2] != 0)
                startText(fileNamed(strings_[in[2]]), in.text(3));
            break;
        case spv::OpSourceContinued: continueText(in.text(0)); break;
        case spv::OpModuleProcessed: readProcess(in.text(0)); break;
        case spv::OpLine:
            if (lineFiles_.insert(in[0]).second)
                fileNamed(strings_[in[0]]);
            break;
        default: break;
        }
    }

    void readDebugInstruction(uint32_t number, const ModuleInstruction& in) {
        if (number == NonSemanticShaderDebugInfo100DebugSource) {
            debugSources_[in[1]] = fileNamed(strings_[in[4]]);
            startText(debugSources_[in[1]], strings_[in[5]]);
        } else if (number == NonSemanticShaderDebugInfo100DebugSourceContinued) {
            continueText(strings_[in[4]]);
        } else if (number == NonSemanticShaderDebugInfo100DebugCompilationUnit) {
            if (result_.language == ShaderLanguage::Other)
                result_.language = languageNumbered(numbers_[in[7]]);
            if (main_ == SIZE_MAX && debugSources_.contains(in[6]))
                main_ = debugSources_[in[6]];
        } else if (number == NonSemanticShaderDebugInfo100DebugEntryPoint) {
            readArguments(strings_[in[7]]);
        }
    }

    void addDefine(const std::string& definition) {
        const size_t equals = definition.find('=');
        result_.defines.push_back({definition.substr(0, equals),
                                   equals == std::string::npos ? "1" : definition.substr(equals + 1)});
    }

    void readArguments(const std::string& commandLine) {
        std::istringstream words(commandLine);
        for (std::string word; words >> word;)
            if (word.starts_with("-D") && word.size() > 2)
                addDefine(word.substr(2));
            else if (word == "-D" && words >> std::ws && words.peek() != '-' && words >> word &&
                     word.find('.') >= word.find('='))
                addDefine(word); // To glslang, -D alone means HLSL, and a file's name may follow.
    }

    void readProcess(const std::string& step) {
        const std::string argument = step.substr(step.find(' ') + 1);
        if (step.starts_with("define-macro "))
            addDefine(argument);
        else if (step.starts_with("source-entrypoint "))
            result_.entryFunction = argument;
    }

    // SPIR-V 1.0 has no OpModuleProcessed, so glslang puts those above the text.
    std::string_view withoutPreamble(std::string_view text) {
        const size_t whole = text.size();
        while (text.starts_with(processedComment) && text.find('\n') != std::string_view::npos) {
            const size_t end = text.find('\n');
            readProcess(std::string(text.substr(processedComment.size(), end - processedComment.size())));
            text.remove_prefix(end + 1);
        }
        constexpr std::string_view reset = "#line 1\n";
        return text.size() != whole && text.starts_with(reset) ? text.substr(reset.size()) : text;
    }

    // The debug info counts lines as #line told the compiler to, and DXC embeds a preprocessor's output.
    void followLineDirectives(size_t file) {
        constexpr size_t mostLines = 1 << 20;
        const std::string text = result_.files[file].text;
        if (!text.starts_with("#line ") && text.find("\n#line ") == std::string::npos)
            return;
        std::map<size_t, std::vector<std::string>> linesOf{{file, {}}};
        std::istringstream lines(text);
        size_t current = file;
        size_t number = 1;
        for (std::string line; std::getline(lines, line); number++) {
            const size_t wanted =
                line.starts_with("#line ") ? std::strtoul(line.c_str() + 6, nullptr, 10) : 0;
            const size_t quote = line.find('"');
            if (wanted == 0 || wanted > mostLines || (wanted == number + 1 && quote == std::string::npos)) {
                laidOutLines_ += number - std::min(linesOf[current].size(), number);
                if (laidOutLines_ > mostLaidOutLines)
                    return;
                linesOf[current].resize(std::max(linesOf[current].size(), number));
                linesOf[current][number - 1] = line;
                continue;
            }
            number = wanted - 1;
            if (quote != std::string::npos && line.rfind('"') > quote) {
                std::string name;
                std::istringstream(line.substr(quote)) >> std::quoted(name);
                current = fileNamed(name);
            }
        }
        for (const auto& [index, laidOut] : linesOf)
            if (index == file || result_.files[index].text.empty())
                result_.files[index].text =
                    laidOut.empty() ? "" : fmt::format("{}\n", fmt::join(laidOut, "\n"));
    }

    EmbeddedSource result_;
    std::map<uint32_t, std::string> strings_;
    std::map<uint32_t, uint32_t> numbers_;
    std::map<uint32_t, size_t> debugSources_;
    std::set<uint32_t> lineFiles_;
    std::optional<size_t> continued_;
    size_t main_ = SIZE_MAX;
    size_t embeddedBytes_ = 0;
    size_t laidOutLines_ = 0;
};

} // namespace

EmbeddedSource embeddedSourceOf(const Blob& module) {
    return EmbeddedSourceReader().read(module);
}

bool hasLines(const Blob& module) {
    DebugSets sets;
    return std::ranges::any_of(allInstructionsOf(module), [&](const ModuleInstruction& in) {
        return sets.numberOf(in) == NonSemanticShaderDebugInfo100DebugLine || in.opcode == spv::OpLine;
    });
}

Blob withFileRenamed(const Blob& module, const std::string& from, const std::string& to) {
    std::vector<ModuleInstruction> instructions = allInstructionsOf(module);
    std::deque<std::vector<uint32_t>> renamed;
    for (ModuleInstruction& in : instructions)
        if (in.opcode == spv::OpString && in.text(1) == from)
            in.words = renamed.emplace_back(encodeWithText(spv::OpString, {in[0]}, to));
    return moduleWith(module, instructions);
}

} // namespace reticle
