#include "frontend/glsl/bool_members.h"

namespace reticle::glsl {

std::vector<std::string> boolMembersIn(TokenSpan code) {
    std::vector<std::string> members;
    std::string owner;
    bool isBool = false;
    int brackets = 0;
    for (size_t at = 1; at < code.size(); ++at) {
        const Token& token = code[at];
        brackets += token.isAnyOf({"[", "("}) ? 1 : token.isAnyOf({"]", ")"}) ? -1 : 0;
        // Outside a function's body only a type's name comes before a brace, and inside only these words do.
        if (token.isAnyOf({"{", "}"}))
            owner = token == "{" && code[at - 1].isWord() && !code[at - 1].isAnyOf({"else", "do"})
                        ? code[at - 1].text
                        : "";
        else if (token == ";")
            isBool = false;
        else if (brackets == 0 && token.isAnyOf({"bool", "bvec2", "bvec3", "bvec4"}))
            isBool = !owner.empty();
        else if (brackets == 0 && isBool && token.isWord())
            members.push_back(owner + "." + token.text);
    }
    return members;
}

} // namespace reticle::glsl
