#include "debugger/expression/compile.h"

#include "debugger/expression/translate.h"
#include "interpreter/code/passes.h"

#include <algorithm>

namespace reticle {
namespace {

Syntax parseInScope(const std::string& text, const Symbols& symbols, const Scope& scope) {
    return parseExpression(text, [&](const std::string& name) {
        const auto macro = symbols.macros.find(name);
        return macro == symbols.macros.end() || findSymbol(symbols, scope, name) != nullptr ? nullptr
                                                                                            : &macro->second;
    });
}

Term translated(Translator& translator, const Syntax& syntax, ResultForm form, Spelling spelling) {
    try {
        switch (form) {
        case ResultForm::Condition: return translator.condition(syntax);
        case ResultForm::TracedValue:
        case ResultForm::Value: return translator.value(syntax);
        default: return translator.term(syntax);
        }
    } catch (const Error& error) {
        throw Error(error.code(), respelled(error.what(), spelling));
    }
}

} // namespace

ExpressionResult compileExpression(const std::string& text, const Program& shader, const Scope& scope,
                                   ResultForm form, std::deque<Type>& types, Program& program) {
    const Syntax syntax = parseInScope(text, shader.symbols, scope);
    // An expression may run at every stop, so it gets far less than a shader does.
    Builder builder(Builder::defaultMostWork / 16);
    Translator translator(shader, scope, builder, types);
    const Term term = translated(translator, syntax, form, spellingOf(shader.symbols));
    const Place* const place = std::get_if<Place>(&term);
    const Rvalue computed =
        place != nullptr ? Rvalue{&builder, &vectorType(uintType(), 2), {place->descriptor, place->offset}}
                         : std::get<Rvalue>(term);
    const Place holder = newVariable(builder, *computed.type, Variable::Role::Result);
    store(holder, computed);

    Code code = builder.finish();
    const bool takesDerivatives =
        std::ranges::any_of(code.blocks.front().instructions, [](const Instruction& instruction) {
            return instruction.operation.opcode == Opcode::Derivative;
        });
    if (takesDerivatives && shader.interface.stage != spv::ExecutionModelFragment)
        fail("unsupported", "only a fragment shader has derivatives; sample a texture with textureLod");
    const Slot slot =
        assemble(std::move(code), program, form == ResultForm::TracedValue)[holder.location.offset / 4];
    if (place != nullptr)
        return {place->location, slot, translator.symbols()};
    Location result = holder.location;
    result.offset = uint64_t{slot} * 4;
    return {result, std::nullopt, translator.symbols()};
}

} // namespace reticle
