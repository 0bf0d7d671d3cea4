#include "frontend/hlsl/entry_points.h"

#include "base/ascii.h"
#include "frontend/dialect/detect.h"
#include "frontend/glsl/syntax.h"
#include "frontend/module/load_module.h"
#include "frontend/preprocessor/limits.h"

#include <algorithm>
#include <set>

namespace reticle {
namespace {

using glsl::Token;
using glsl::TokenSpan;
using Semantics = std::set<std::string>; // In upper case, without their numbers.

std::string plainSemantic(std::string_view spelled) {
    std::string name = upperCase(spelled);
    return name.erase(name.find_last_not_of("0123456789") + 1);
}

// Just past the bracket that closes the one at `open`.
size_t pastGroup(TokenSpan code, size_t open) {
    int depth = 0;
    for (size_t i = open; i < code.size(); i++) {
        depth += code[i].isAnyOf({"(", "[", "{"}) ? 1 : code[i].isAnyOf({")", "]", "}"}) ? -1 : 0;
        if (depth == 0)
            return i + 1;
    }
    return code.size();
}

std::optional<VkShaderStageFlagBits> stageByAttributes(TokenSpan head) {
    constexpr std::pair<std::string_view, VkShaderStageFlagBits> attributes[] = {
        {"OUTPUTCONTROLPOINTS", VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT},
        {"OUTPUTTOPOLOGY", VK_SHADER_STAGE_ALL},
        {"DOMAIN", VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT},
        {"MAXVERTEXCOUNT", VK_SHADER_STAGE_GEOMETRY_BIT},
        {"NUMTHREADS", VK_SHADER_STAGE_COMPUTE_BIT}};
    for (size_t i = 0; i + 2 < head.size(); i++)
        if (const std::string& word = head[i + 2].text; head[i] == "shader" && word.starts_with('"'))
            return stageOfPath("a." + word.substr(1, word.size() - 2)).value_or(VK_SHADER_STAGE_ALL);
    for (const auto& [name, stage] : attributes)
        for (size_t i = 1; i < head.size(); i++)
            if (head[i - 1].isAnyOf({"[", ","}) && plainSemantic(head[i].text) == name)
                return stage;
    return std::nullopt;
}

class EntryFinder {
public:
    explicit EntryFinder(TokenSpan code) {
        size_t start = 0;
        for (size_t i = 0; i < code.size();) {
            const size_t next = code[i] == "{" ? pastGroup(code, i) : i + 1;
            if (code[i] == "{")
                readDefinition(code.subspan(start, i - start), code.subspan(i, next - i));
            if (code[i].isAnyOf({"{", ";"}))
                start = next;
            i = next;
        }
        // A helper may return the same struct as an entry point.
        std::erase_if(entries, [&](const ModuleEntry& entry) { return called_.contains(entry.name); });
    }

    std::vector<ModuleEntry> entries;
    std::set<std::string> functions;

private:
    // Those that the tokens have, or the structs that they name.
    Semantics semanticsIn(TokenSpan tokens) const {
        Semantics found;
        for (size_t i = 0; i < tokens.size(); i++) {
            if (i > 0 && tokens[i - 1] == ":")
                found.insert(plainSemantic(tokens[i].text));
            if (const auto known = structs_.find(tokens[i].text); known != structs_.end())
                found.insert(known->second.begin(), known->second.end());
        }
        return found;
    }

    std::optional<VkShaderStageFlagBits> stageByOutputs(TokenSpan head, size_t open) const {
        const size_t close = pastGroup(head, open);
        Semantics outputs = semanticsIn(head.first(open));
        outputs.merge(semanticsIn(head.subspan(close)));
        for (size_t i = open; i < close; i++)
            if (head[i].isAnyOf({"out", "inout"}))
                outputs.merge(semanticsIn({&head[i], std::find(&head[i], head.data() + close, ",")}));
        if (outputs.contains("SV_POSITION") || outputs.contains("POSITION"))
            return VK_SHADER_STAGE_VERTEX_BIT;
        const bool shades = std::ranges::any_of(outputs, [](const std::string& name) {
            return name == "SV_TARGET" || name == "COLOR" || name.starts_with("SV_DEPTH");
        });
        return shades ? std::optional(VK_SHADER_STAGE_FRAGMENT_BIT) : std::nullopt;
    }

    void readDefinition(TokenSpan head, TokenSpan body) {
        for (size_t i = 0; i + 1 < body.size(); i++)
            if (body[i + 1] == "(" && body[i - (i > 0 ? 1 : 0)] != ".")
                called_.insert(body[i].text);
        for (size_t i = 0; i + 1 < head.size(); i = head[i] == "[" ? pastGroup(head, i) : i + 1) {
            if (head[i] == "struct")
                structs_[head[i + 1].text] = semanticsIn(body);
            if (head[i].isAnyOf({"struct", "cbuffer", "tbuffer", "="}))
                return;
            if (!head[i].isWord() || head[i + 1] != "(")
                continue;
            functions.insert(head[i].text);
            const std::optional<VkShaderStageFlagBits> stage = stageByAttributes(head.first(i));
            if (const auto found = stage ? stage : stageByOutputs(head, i + 1))
                entries.push_back({head[i].text, *found});
            return;
        }
    }

    std::map<std::string, Semantics> structs_;
    std::set<std::string> called_;
};

// What Reticle's preprocessor cannot follow is for the compiler to judge.
glsl::Tokens hlslTokensOf(const CompileRequest& request, const SourceOptions& options) {
    glsl::SourceSet sources(options, request.includes);
    const int main = sources.add(request.source);
    try {
        return preprocess(sources, {&main, 1}, {options.defines, [](const std::string&) { return false; }})
            .code;
    } catch (const glsl::PastLimit& error) {
        throw Error("compile-error", std::vector{sources.diagnostic(error.place, error.message)});
    } catch (const glsl::SyntaxError&) {
        return glsl::tokenize(request.source.text, main);
    }
}

} // namespace

ModuleEntry findHlslEntry(const CompileRequest& request, const SourceOptions& options) {
    const glsl::Tokens code = hlslTokensOf(request, options);
    glsl::checkDepth(code);
    EntryFinder found(code);
    // A function with no telling semantics, such as a pixel shader that only clips, is taken at the user's
    // word.
    const std::string& name = request.entry.empty() ? request.likelyEntry : request.entry;
    const bool isUntold = std::ranges::count(found.entries, name, &ModuleEntry::name) == 0 &&
                          (found.functions.contains(name) || found.entries.empty());
    if (isUntold && request.stage)
        return {name, *request.stage};
    if (found.entries.empty() || (isUntold && !request.entry.empty()))
        failAt("bad-input", request.source.name, 0,
               found.functions.contains(name)
                   ? fmt::format("cannot tell which stage '{}' is for; name it with --stage", name)
                   : "cannot tell which function is the entry point; name it with --entry and --stage");
    if (request.stage && !request.entry.empty() && found.functions.contains(name))
        return {name, *request.stage};
    return chooseEntry(found.entries, request);
}

} // namespace reticle
