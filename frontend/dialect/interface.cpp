#include "frontend/dialect/interface.h"

#include "frontend/debug_info/annotate.h"
#include "frontend/glsl/syntax.h"

#include <algorithm>
#include <set>
#include <utility>

namespace reticle::glsl {
namespace {

std::optional<uint32_t> writtenBinding(const Declaration& declaration) {
    const TokenSpan words = declaration.qualifiers;
    for (size_t i = 0; i + 2 < words.size(); i++)
        if (words[i] == "binding" && words[i + 2].kind == Token::Kind::Number)
            return std::strtoul(words[i + 2].text.c_str(), nullptr, 0);
    return std::nullopt;
}

class InterfaceWriter {
public:
    InterfaceWriter(VkShaderStageFlagBits stage, const std::map<std::string, uint32_t>& inputLocations)
        : inputLocations_(inputLocations),
          isLastStage_(stage == VK_SHADER_STAGE_FRAGMENT_BIT || stage == VK_SHADER_STAGE_COMPUTE_BIT),
          nextBinding_(isLastStage_ ? 0 : 64 * stage) {
        for (const auto& [name, location] : inputLocations)
            spareLocation_ = std::max(spareLocation_, location + 4);
    }

    Tokens run(TokenSpan code) {
        const std::vector<Global> globals = parseGlobals(code);
        // OpenGL numbers each kind of resource apart. Storage buffers keep their numbers, and others may.
        for (const Global& global : globals)
            if (const auto binding = global.declaration ? writtenBinding(*global.declaration) : std::nullopt)
                (global.declaration->has("buffer") ? taken_ : wanted_).insert(*binding);
        for (const Global& global : globals)
            if (!global.declaration || !rewrite(*global.declaration))
                append(code_, global.tokens);
        closeBlock();
        return std::move(code_);
    }

private:
    bool rewrite(const Declaration& declaration) {
        const bool named = !declaration.declarators.empty();
        if (declaration.has("uniform") && named && !declaration.isBlock() && !declaration.isOpaque()) {
            looseUniform(declaration);
        } else if ((declaration.has("uniform") || declaration.has("buffer")) &&
                   (named || declaration.isBlock())) {
            if (isAlreadyVulkan(declaration))
                return false;
            withLayout(declaration, [&](const std::string&) { return bindingFor(declaration); });
        } else if (declaration.has("in") && !declaration.has("layout") && isUsersOwn(declaration) &&
                   !inputLocations_.empty()) {
            // Blocks match by their own names, whatever each stage calls its instance.
            withLayout(declaration, [&](const std::string& name) {
                return locationFor(declaration.isBlock() ? declaration.type[0].text : name);
            });
        } else {
            noteNames(declaration);
            return false;
        }
        return true;
    }

    static bool isUsersOwn(const Declaration& declaration) {
        return declaration.isBlock() ? declaration.type[0] != "gl_PerVertex"
                                     : !declaration.declarators.empty();
    }

    static bool isAlreadyVulkan(const Declaration& declaration) {
        return (declaration.has("buffer") && writtenBinding(declaration)) ||
               std::ranges::count(declaration.qualifiers, "push_constant", &Token::text) > 0;
    }

    void noteNames(const Declaration& declaration) {
        if (declaration.type.size() > 1 && declaration.type[0] == "struct")
            newerThanBlock_.insert(declaration.type[1].text);
        for (const Declarator& declarator : declaration.declarators)
            newerThanBlock_.insert(declarator.name().text);
    }

    std::string freshBinding() {
        while (taken_.contains(nextBinding_) || wanted_.contains(nextBinding_))
            nextBinding_++;
        return fmt::format("set = 0, binding = {}", nextBinding_++);
    }

    std::string bindingFor(const Declaration& declaration) {
        const auto written = writtenBinding(declaration);
        if (isLastStage_ && written && taken_.insert(*written).second)
            return fmt::format("binding = {}", *written);
        return freshBinding();
    }

    std::string locationFor(const std::string& name) {
        const auto known = inputLocations_.find(undisguised(name));
        return fmt::format("location = {}",
                           known != inputLocations_.end() ? known->second : spareLocation_++);
    }

    // Of several layout qualifiers the last counts, so the added one overrides the user's.
    void withLayout(const Declaration& declaration,
                    const std::function<std::string(const std::string&)>& layoutFor) {
        const auto write = [&](const std::string& name, TokenSpan declarator) {
            append(code_, declaration.qualifiers);
            append(code_, fmt::format("layout({})", layoutFor(name)), declaration.type[0].place);
            append(code_, declaration.type);
            append(code_, declarator);
            append(code_, ";", code_.back().place);
        };
        if (declaration.declarators.empty())
            write("", {});
        for (const Declarator& declarator : declaration.declarators)
            write(declarator.name().text, declarator.whole);
    }

    // Devices take few blocks, so a uniform joins the last one unless it needs something declared since.
    void looseUniform(const Declaration& declaration) {
        const TokenSpan type = declaration.type;
        const auto isNewer = [&](const Token& token) { return newerThanBlock_.contains(token.text); };
        for (const Declarator& declarator : declaration.declarators) {
            if (members_.empty() || std::ranges::any_of(type, isNewer) ||
                std::ranges::any_of(declarator.target, isNewer)) {
                closeBlock();
                blockPosition_ = code_.size();
            }
            addMember(type, declarator);
            if (declarator.initializer.empty())
                continue;
            append(code_, "const");
            append(code_, type);
            append(code_, std::string(initialValuePrefix) + declarator.name().text, declarator.name().place);
            append(code_, declarator.whole.subspan(1));
            append(code_, ";", code_.back().place);
        }
    }

    void addMember(TokenSpan type, const Declarator& declarator) {
        const Token& name = declarator.name();
        const bool isBool = type[0].isAnyOf({"bool", "bvec2", "bvec3", "bvec4"});
        const std::string member = std::string(isBool ? storedBoolPrefix : "") + name.text;
        append(members_, type);
        append(members_, member, name.place);
        append(members_, declarator.target.subspan(1));
        append(members_, ";", members_.back().place);
        if (isBool) {
            append(code_, type);
            append(code_, declarator.target);
            append(code_, "=" + member + ";", name.place);
        }
    }

    void closeBlock() {
        newerThanBlock_.clear();
        if (members_.empty())
            return;
        Tokens block;
        append(block,
               fmt::format("layout(std140, {}) uniform reticle_uniforms{} {{", freshBinding(), blocks_++));
        append(block, std::exchange(members_, {}));
        append(block, "};", block.back().place);
        code_.insert(code_.begin() + blockPosition_, block.begin(), block.end());
    }

    const std::map<std::string, uint32_t>& inputLocations_;
    bool isLastStage_;
    uint32_t nextBinding_;
    uint32_t spareLocation_ = 0;
    std::set<uint32_t> taken_;
    std::set<uint32_t> wanted_;
    Tokens code_;
    Tokens members_; // Of the block that is being filled.
    size_t blockPosition_ = 0;
    int blocks_ = 0;
    std::set<std::string> newerThanBlock_;
};

} // namespace

Tokens layOutInterface(TokenSpan code, VkShaderStageFlagBits stage,
                       const std::map<std::string, uint32_t>& inputLocations) {
    return InterfaceWriter(stage, inputLocations).run(code);
}

} // namespace reticle::glsl
