// The names that a GLSL or HLSL text declares. It goes by the look of the text, without a preprocessor, so
// that it has an answer for code that is half written.
#pragma once

#include "ui/window/editor/text_editor.h"

#include <limits>

namespace reticle::window {

// Its texts are views of the editor's, and last until the next edit.
struct DeclaredName {
    enum class Kind { Variable, Member, Function, Prototype, Struct, Macro };
    Kind kind = Kind::Variable;
    std::u32string_view name;
    std::u32string_view type;    // Of a function, what it returns. Of an array, its elements'.
    std::u32string_view owner;   // A member's struct or block.
    std::u32string_view written; // A function's signature, or a macro's definition.
    int dimensions = 0;          // Of an array.
    int position = 0;
    TextRange scope{0, std::numeric_limits<int>::max()};

    bool isLocal() const { return scope.begin > 0; }
    bool isFunction() const { return kind == Kind::Function || kind == Kind::Prototype; }
};

struct FileDeclarations {
    std::vector<DeclaredName> names; // In the text's order.
    std::vector<std::u32string_view> includes;
};

// Of the functions' bodies, it reads only the one around the position.
FileDeclarations findDeclarations(const TextEditor& editor, int position);

// The file that this line includes, if it does.
std::u32string_view includedBy(std::u32string_view line);

} // namespace reticle::window
