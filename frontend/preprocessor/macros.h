// The macros in force, and their expansion. What a macro expands to takes the place of the macro's name, so
// that stops and errors show the line that uses it.
#pragma once

#include "frontend/preprocessor/token.h"

#include <map>
#include <optional>

namespace reticle::glsl {

// A macro with no parameters that means the same wherever it is defined.
struct PlainMacro {
    std::string name;
    std::string value; // Fully expanded.
    Place place;
};

class Macros {
public:
    // Takes what follows "#define".
    void define(TokenSpan definition);
    void undefine(const std::string& name);
    bool defined(const std::string& name) const;

    // For __LINE__ and __FILE__, which #line can move away from the real place.
    struct Numbering {
        int lineShift = 0;
        std::string file = "0";
    };
    Numbering numbering;

    // The operand of `defined` is left alone.
    Tokens expand(TokenSpan input);

    std::vector<PlainMacro> plainMacros();

private:
    struct Macro {
        std::optional<std::vector<std::string>> parameters;
        Tokens body;
        Place place;
        bool defined = true;
        bool everChanged = false;
        bool expanding = false;
    };

    // `pending` holds the tokens still to be read, the next one last.
    bool replace(Token& name, Tokens& pending);
    std::vector<Tokens> takeArguments(const Token& name, Tokens& pending);
    Tokens substitute(const Macro& macro, const std::vector<Tokens>& arguments);
    void charge(size_t tokens, Place place);

    std::map<std::string, Macro> macros_;
    size_t tokensMade_ = 0;
    int depth_ = 0;
};

} // namespace reticle::glsl
