#include "frontend/dialect/struct_samplers.h"

#include "frontend/glsl/syntax.h"

namespace reticle::glsl {
namespace {

struct SplitStruct {
    Tokens others; // The members that stay.
    std::vector<Declaration> samplers;
};

SplitStruct splitMembers(TokenSpan body) {
    SplitStruct split;
    for (const TokenSpan member : splitOutside(body, ";")) {
        if (const auto declared = parseDeclaration(member); declared && declared->isOpaque()) {
            split.samplers.push_back(*declared);
        } else if (!member.empty()) {
            append(split.others, member);
            append(split.others, ";", member.back().place);
        }
    }
    // A struct cannot be empty.
    if (split.others.empty())
        append(split.others, "int reticle_filler;");
    return split;
}

// Declares the samplers of one uniform. `lifted` maps each "uniform.member" to its new name.
void declareSamplers(const Token& uniform, const SplitStruct& type, Tokens& code,
                     std::map<std::string, std::string>& lifted) {
    for (const Declaration& member : type.samplers) {
        for (const Declarator& declarator : member.declarators) {
            const std::string name = fmt::format("reticle_sampler{}", lifted.size());
            lifted[uniform.text + "." + declarator.name().text] = name;
            append(code,
                   fmt::format("uniform {} {} {};", spell(member.type), name,
                               spell(declarator.target.subspan(1))),
                   uniform.place);
        }
    }
}

// Makes `uniform struct { ... } a;` two declarations, with a name for the struct if it has none.
Tokens withStructsDeclaredApart(TokenSpan original) {
    Tokens code;
    for (const Global& global : parseGlobals(original)) {
        const Declaration declared = global.declaration.value_or(Declaration());
        const size_t brace = findOutside(declared.type, "{");
        if (!declared.has("uniform") || brace == declared.type.size() || declared.type[0] != "struct") {
            append(code, global.tokens);
            continue;
        }
        const Place place = declared.type[0].place;
        const std::string name =
            brace > 1 ? declared.type[1].text : fmt::format("reticle_Struct{}", code.size());
        const TokenSpan body = declared.type.subspan(brace, skipGroup(declared.type, brace) - brace);
        append(code, "struct " + name, place);
        append(code, body);
        append(code, ";", body.back().place);
        append(code, declared.qualifiers);
        append(code, name, body.back().place);
        append(code, global.tokens.subspan(declared.qualifiers.size() + brace + body.size()));
    }
    return code;
}

} // namespace

void liftSamplersFromStructs(Translation& translation) {
    translation.code = withStructsDeclaredApart(translation.code);
    std::map<std::string, SplitStruct> structs;
    std::map<std::string, std::string> lifted;
    Tokens code;
    for (const Global& global : parseGlobals(translation.code)) {
        const Declaration declared = global.declaration.value_or(Declaration());
        const TokenSpan type = declared.type;
        const bool isStruct =
            type.size() > 2 && type[0] == "struct" && type[2] == "{" && declared.declarators.empty();
        if (SplitStruct split = isStruct ? splitMembers(insideGroup(type, 2)) : SplitStruct();
            !split.samplers.empty()) {
            append(code, type.first(3));
            append(code, split.others);
            append(code, "};", type.back().place);
            structs[type[1].text] = std::move(split);
            continue;
        }
        append(code, global.tokens);
        for (const Declarator& declarator : declared.declarators)
            if (declared.has("uniform") && structs.contains(type[0].text) && declarator.target.size() == 1)
                declareSamplers(declarator.name(), structs[type[0].text], code, lifted);
    }
    if (lifted.empty())
        return;

    Tokens result;
    for (size_t i = 0; i < code.size(); i++) {
        result.push_back(code[i]);
        const auto sampler = i + 2 < code.size() && code[i + 1] == "."
                                 ? lifted.find(code[i].text + "." + code[i + 2].text)
                                 : lifted.end();
        if (sampler != lifted.end()) {
            result.back().text = sampler->second;
            i += 2;
        }
    }
    translation.code = std::move(result);
    for (const auto& [shown, name] : lifted)
        translation.shownNames[name] = shown;
}

} // namespace reticle::glsl
