// Turns an expression's syntax into code that looks at a stopped invocation's variables.
#pragma once

#include "debugger/expression/syntax.h"
#include "debugger/variables/scope.h"
#include "interpreter/semantics/place.h"

#include <variant>

namespace reticle {

// A variable, or a part of one, stays a place, so that a huge buffer can be named without being loaded.
using Term = std::variant<Rvalue, Place>;

class Translator {
public:
    // New types, such as those of array constructors, go in `types`.
    Translator(const Program& shader, const Scope& scope, Builder& builder, std::deque<Type>& types)
        : shader_(shader), scope_(scope), builder_(builder), types_(types) {}

    Term term(const Syntax& node);
    Rvalue value(const Syntax& node);
    Rvalue condition(const Syntax& node);

    // The variables that it has named so far.
    const std::vector<const Symbol*>& symbols() const { return symbols_; }

private:
    // An element past the end of a buffer has no value, although a shader would read zero there.
    Rvalue loaded(const Term& term);
    Term name(const std::string& text);
    Term member(const Syntax& node);
    Term index(const Syntax& node);
    Rvalue length(const Syntax& node);
    Rvalue call(const Syntax& node);
    Term method(const Syntax& node);
    Rvalue cast(const Syntax& node);
    Rvalue number(std::string text);
    Rvalue conditional(const Syntax& node);
    const Type* typeNamed(const std::string& text) const;
    bool isHlsl() const { return spellingOf(shader_.symbols) == Spelling::Hlsl; }
    bool hasHalves() const;

    const Program& shader_;
    const Scope& scope_;
    Builder& builder_;
    std::deque<Type>& types_;
    std::vector<const Symbol*> symbols_;
    std::optional<Rvalue> isInBuffer_; // Of the place being named, if it is in a runtime array.
};

} // namespace reticle
