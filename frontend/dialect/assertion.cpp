#include "frontend/dialect/assertion.h"

#include "frontend/debug_info/annotate.h"

#include <fmt/core.h>

namespace reticle::glsl {

// The disguise lets the compiler's messages say `assert`, and leaves that name free for variables.
static_assert(assertFunction.starts_with(disguisePrefix));

void predefineAssert(Tokens& code) {
    std::vector<Token*> calls;
    for (size_t i = 1; i + 1 < code.size(); i++) {
        if (code[i] != "assert")
            continue;
        const Token& before = code[i - 1];
        const bool followsType =
            before == "]" || (before.isWord() && !before.isAnyOf({"else", "do", "return"}));
        if (before == "struct" || (followsType && code[i + 1] == "("))
            return;
        if (code[i + 1] == "(")
            calls.push_back(&code[i]);
    }
    if (calls.empty())
        return;
    for (Token* call : calls)
        call->text = assertFunction;
    Tokens definition;
    append(definition, fmt::format("void {}(const bool reticle_condition) {{}}", assertFunction));
    code.insert(code.begin(), definition.begin(), definition.end());
}

} // namespace reticle::glsl
